import pytest
from django.utils import translation
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from operations.features.by_post.order_text.plans import read_plan, write_plan
from operations.models.orders import WrittenOrder
from operations.play import spoken
from operations.play.revising import add_cell, destroy_cell
from operations.state.scene import Scene
from tests.support.pages import text_of
from tribes.errors import Refused
from tribes.models import Role
from tribes.viewers import Viewer

MOSS, HAZEL, FROST = "reptile-1", "badger-1", "dog-1"


def _with_named_cells(table):
    add_cell(table.gm, "dog", 0, "A slip")
    for key, name in {MOSS: "Moss", HAZEL: "Hazel", FROST: "Frost"}.items():
        table.campaign.cells.filter(key=key).update(name=name)
    return table


@pytest.fixture
def valley(planning, once):
    return once(_with_named_cells, planning)


def scene_of(table, side=Role.PLAYER):
    return Scene(Viewer.seated(table.campaign.seats.filter(role=side).first()))


def read(table, text, side=Role.PLAYER):
    reading = read_plan(scene_of(table, side), side, text)
    return [problem.words for problem in reading.problems] or reading.orders()


def order(type, habitat, *cells, **more):
    return WrittenOrder(type, habitat, tuple(sorted(cells)), **more)


ORDINARY = {
    order("sabotage", "rabbit", MOSS): [
        "Moss: Sabotage, Rabbit",
        "RABBITS sabotage MOSS",
        "sab rabb mos",
        "Moss (Reptile): Sabotage (Rabbit)",
        "Moss (Rabbit): Sabotage",
        "Moss: Sabotage bei den Hasen",
        "1: Moss / Operation Sabotage / Habitat Rabbit",
        "- [x] #1 Moss sabotiert die Kaninchen",
        "Moss macht Sabotage auf die Kaninchen",
        "~~Hazel: Purge, Ape // not this\nFrost: Purge, Dog~~\nMoss: Sabotage, Rabbit [s]// or this[/s]",
        "[quote=Pia]\nMoss: Sabotage, Rabbit\n[/quote]",
        "[list][*][b]Moss[/b]: Sabotage at the [color=red]rabbits[/color][/list]",
        "* **Moss** → Sabotage ~~Ape~~ Rabbit",
        "Our orders for round 1:\n\n> 1) Moss\tSabotage\tKaninchenhabitat.\n",
        "Moss will sabotage this habitat: Rabbit",
        "Moss; Sabotage; Rabbit",
        "Moss: Sabotage, Rabbit (67%)",
        "Moss: Sabotage, Rabbit (67 % success, <1% risk) please",
        "Hallo zusammen!\nMoss soll diese Runde bitte Sabotage bei den Hasen machen\nDanke",
        "Reptile cell: Sabotage, Rabbit",
        "The reptiles' cell is going to sabotage the rabbits",
        "The cell of the Reptiles: Sabotage, Rabbit",
        "Die Reptilienzelle macht Sabotage bei den Hasen",
        "Zelle der Reptilien: Sabotage, Kaninchen",
        "Moss: Sabotage, Rabbit\n~Hazel: Recruitment, Rat~",
        "Moss: Sabotage, Rabbit\n❌ Hazel: Recruitment, Rat // no\n- Frost: Purge, Dog ❌",
        "Moss: Sabotage, Rabbit\n[s]Hazel: Purge, Dog[/s] // cancelled\n// for good",
        "Moss: Sabotage, ~Ape~ Rabbit",
        "**Moss**\nSabotage, Rabbit",
        "Sabotage:\n\n- Moss: Rabbit",
        "| Cell | Operation | Habitat |\n|---|:-:|---|\n| Moss | Sabotage | Rabbit |",
        "| # | Zelle | Operation | Ziel |\n|-|-|-|-|\n| 1 | Moss | Sabotage | Hasen |",
        "[table][tr][th]Cell[/th][th]Habitat[/th][/tr][tr][td]Moss[/td][td]Sabotage[/td][td]Rabbit[/table]",
        "Moss: Sabotage, Rabbit\r\nHazel lies low",
    ],
    order("assault", "ape", HAZEL, FROST): [
        "2. hazel + frost -> assault in the ape habitat",
        "Sturm Affen Hazel & Frost",
    ],
    order("reconnaissance", "cat", "players"): [
        "- Players: Recon at Cats",
        "Wir: Aufklaerung bei den Katzen",
        "The players’ cell, reconnaissance, Cat Tribe",
    ],
    order("sabotage", "reptile", MOSS): [
        "Moss (Reptile): Sabotage",
        "Moss: Sabotage at home",
        "Moss sabotages its own habitat",
        "Reptilienzelle: Sabotage zu Hause",
    ],
    order("recruitment", "dog", MOSS): ["Moss recruits a Dog cell"],
    order("pinpoint-attack", "dog", MOSS): ["Moss: Pin-point attack, Dogs", "Moss: pin point, Dogs"],
    order("purge", "ape", MOSS, note="At dusk"): [
        "| Cell | Operation | Habitat | Note |\n|-|-|-|-|\n| Moss | Purge | Ape | At dusk |"
    ],
    order("sabotage", "ape", MOSS, HAZEL): [
        "Moss (Reptiles) + Hazel (Badger): Sabotage, Ape",
        "Moss sabotages the apes together with Hazel",
        "Dachszelle und Reptilienzelle: Sabotage, Affen",
        "Sabotage bei den Affen: Moss und Hazel",
    ],
    order("spreading-the-word", "dog", MOSS): [
        "Moss spreads the word among the dogs",
        "Moss: word bei den Hunden",
    ],
    order("pinpoint-attack", "rat", MOSS, note="At dusk\nhttps://example.org"): [
        "Moss, pinpoint, rats // At dusk\n  // https://example.org",
        "[list][*][b]Moss, pinpoint, rats // At dusk[/b]<br>// https://example.org[*]Hazel: idle[/list]",
    ],
}


def test_orders_are_read_as_people_write_them(valley):
    expected = {text: [wanted] for wanted, texts in ORDINARY.items() for text in texts}
    assert {text: read(valley, text) for text in expected} == expected


UNCLEAR = {
    "Moss: Rec, Rabbit": "“Rec” can be read in more than one way: Reconnaissance or Recruitment",
    "Moss: Sabotage": "names no habitat",
    "Sabotage, Rabbit": "names no cell",
    "Moss, Rabbit": "names no operation",
    "Moss geht auf die Affen": "names no operation",
    "Moss attacks the apes": "“attacks” is no cell",
    "Moss from the rabbits: Recon": "“from” is no cell",
    "Our cell Moss: Purge, Ape": "may or may not send your own cell",
    "> Moss: Purge, Ape": "It is quoted",
    "Moss: Sabotage, Rabbit or Ape": "“or” is no cell",
    "Moss: Sabotage, Rabbit/Ape": "“/” is no cell",
    "Moss: not Sabotage, Rabbit": "“not” is no cell",
    "Moss: Sabotage, Rabbit?": "“?” is no cell",
    "Moss: Sabotage, Rabbit, Hazel: Purge, Ape": "one order to a line",
    "Moss: Sabotage, Rabbit and Hazel: Sabotage, Rabbit": "one order or two",
    "Moss: Sabotage, Rabbit. Hazel: Sabotage, Rabbit": "whether “Hazel” takes part",
    "Moss: Sabotage, Rabbit; Hazel: Purge": "names no habitat",
    "Moss sabotages the rats for the players": "whether “players” takes part",
    "Moss für Hazel: Sabotage, Ratten": "whether “Hazel” takes part",
    "Moss has Sabotage": "“has” is no cell",
    "Moss: Sabotage, bad": "“bad” is no cell",
    "Moss: no sabotage at Rabbit": "“no” is no cell",
    "Moss: Sabotage, ❌ Ape": "“❌” is no cell",
    "Moss + Hazel: Sabotage at home": "which habitat is home",
    "Ape cell: Sabotage, Rat": "Ape: this tribe has no cell",
    "Badger cell + Moss: Sabotage": "names no habitat",
    "❌ Moss: Sabotage, Rabbit -> Hazel: Purge, Ape": "“❌” is no cell",
    "Rabbit:": "names no cell",
    "Moss 2: Sabotage, Rabbit": "“2” is no cell",
    "Moss: Patrol, Rabbit": "“Patrol” is no cell",
    "Moss: Sabotage, Rabbit, Disinformation bonus": "no Disinformation bonus",
    "Frost: Sabotage, Rabbit": "Frost already has an order",
    "Orders for round 7": "speaks of round 7",
    f"Moss: Sabotage, Rabbit // {'x' * 501}": "at most 500",
}


def test_an_unclear_or_illegal_line_is_named_with_its_cause(valley):
    for line, cause in UNCLEAR.items():
        (problem,) = read(valley, f"Frost: Purge, Dog\n\n{line}")
        assert str(problem).startswith("Line 3: ") and cause in problem, line


def test_a_post_may_hold_several_orders_on_a_line_or_under_a_heading(valley):
    both = [order("sabotage", "rabbit", MOSS), order("sabotage", "rabbit", HAZEL)]
    for text in (
        "Moss: Sabotage, Rabbit; Hazel: Sabotage, Rabbit",
        "Rabbit:\n- Moss: Sabotage\n- Hazel: Sabotage",
        "Bei den Hasen:\n- ~~Frost: Purge~~\n- Moss: Sabotage; Hazel: Sabotage",
        "Rabbit:\nMoss: Sabotage\n\nHazel: Sabotage, Rabbit",
    ):
        assert read(valley, text) == both, text
    for text, cause in {
        "Rabbit:\n- Moss: Sabotage\nHazel: Purge": "Line 3: It names no habitat",
        "Rabbit:\nMoss: Sabotage\n\nHazel: Purge": "Line 4: It names no habitat",
        "1. Rabbit\n   - Moss: Sabotage\n2. Hazel: Purge": "Line 3: It names no habitat",
        "Rabbit:\n- Moss: Sabotage, Ape": "Line 2: It names Rabbit and Ape",
        "Moss:\nHazel: Sabotage, Ape": "Line 2: It is unclear whether “Moss”",
    }.items():
        assert read(valley, text)[0].startswith(cause), text


def test_a_tribes_cell_is_unclear_if_it_has_two(valley):
    add_cell(valley.gm, "dog", 1, "A slip")
    (problem,) = read(valley, "Dog cell: Sabotage, Ape")
    assert "more than one way: Frost" in problem


def test_a_note_without_an_order_is_said_to_be_left_out(valley):
    text = "// At dusk\nMoss: Purge, Ape\nHazel lies low // tired"
    reading = read_plan(scene_of(valley), Role.PLAYER, text)
    assert reading.orders() == [order("purge", "ape", MOSS)]
    assert reading.remarks == [f"Line {n}: The note belongs to no order, and is left out." for n in (1, 3)]


def test_more_problems_than_are_named_are_announced(valley):
    assert "more problems" not in read(valley, "Moss: Dance\n" * 20)[-1]
    assert read(valley, "Moss: Dance\n" * 25)[20].startswith("Line 21: There are more problems")


def test_only_an_empty_text_clears_the_plan(valley):
    assert read(valley, " \n") == []
    for stray in ("?", "Orders for round 1:", "// thinking", "~~Moss: Purge, Ape~~"):
        assert "holds no order" in read(valley, stray)[0]
    with pytest.raises(Refused, match="Line 2 strikes something out"):
        read(valley, "Moss: Purge, Ape\n[s]Hazel: Purge, Dog")


def test_a_fallen_cells_name_is_not_short_for_a_living_ones(valley):
    valley.campaign.cells.filter(key=HAZEL).update(name="Moss 2")
    destroy_cell(valley.gm, MOSS, "A slip")
    assert read(valley, "Moss: Purge, Ape") == ["Line 1: Moss is not among the living cells."]


def test_the_watchers_are_planned_in_their_own_words(valley):
    assert read(valley, "Patrol at the apes\nDrones: Hunde", Role.GM) == [
        order("patrol", "ape"),
        order("drone-watch", "dog"),
    ]


NAMES = st.text(min_size=1, max_size=12).filter(lambda name: "\0" not in name) | st.sampled_from(
    ["Rabbit", "Sabotage", "Hazel + Frost", "1. Korps", "a // b", "[b]", "The", "🔥", "Round 3", "idle"]
)


@settings(max_examples=30, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    name=NAMES,
    note=st.lists(st.sampled_from([*"a /\né", "//", "[*]", "~~", "[/b]", "<br>"]), max_size=6).map("".join),
    language=st.sampled_from(["en", "de"]),
)
def test_a_plan_copies_out_as_text_that_reads_back_the_same(valley, name, note, language):
    valley.campaign.cells.filter(key=MOSS).update(name=name)
    plan = [
        order("purge", "ape", MOSS, HAZEL, note=note.strip()),
        order("spreading-the-word", "rabbit", "players"),
    ]
    with translation.override(language):
        text = write_plan(scene_of(valley), Role.PLAYER, plan)
    assert read(valley, text) == plan


@pytest.mark.parametrize("sign", ",:+->")
def test_a_cell_named_with_a_sign_alone_reads_back(valley, sign):
    valley.campaign.cells.filter(key=MOSS).update(name=sign)
    plan = [order("purge", "ape", MOSS, HAZEL)]
    assert read(valley, write_plan(scene_of(valley), Role.PLAYER, plan)) == plan


def send(table, role, text):
    version = table.round.plan_revision
    return table.post(role, "plan-text", round=1, side="player", version=version, text=text)


def test_one_bad_line_saves_nothing_and_the_text_comes_back(valley):
    kept = valley.order("purge", "ape", FROST)
    response = send(valley, "player", "Moss: Sabotage, Rabbit\nHazel: Dance, Ape")
    assert "Line 2: “Dance”" in text_of(response) and "Hazel: Dance, Ape" in response.text
    assert valley.plan() == [kept]


def test_the_page_says_that_a_note_was_left_out(valley):
    send(valley, "player", "// At dusk\nMoss: Sabotage, Rabbit")
    assert valley.plan() == [order("sabotage", "rabbit", MOSS)]
    assert "The note belongs to no order" in text_of(valley.get("player", "campaign"))


def test_the_gm_pastes_a_posted_plan_only_once_the_watchers_are_locked(valley):
    send(valley, "gm", "Moss: Sabotage, Rabbit")
    assert not valley.plan()
    spoken.lock_watchers(valley.gm, 1, 0)
    send(valley, "gm", "Moss: Sabotage, Rabbit")
    assert valley.plan() == [order("sabotage", "rabbit", MOSS)]
