import json

import pytest

from insurgency.paths import ROOT
from operations.features.checking.fairness.verification import verify
from operations.features.missions.reading.highlights import highlights
from operations.features.missions.rolling import roll_dice
from operations.features.missions.table import table_of
from tests.archive.saga import exported, imported, seated
from tests.support.pages import soup_of, text_of
from tribes.errors import Refused

from .playing import act, attempt, opened, send, state, to_the_mission, with_dice


def page(table, role="player", **query):
    return text_of(table.get(role, "mission", **query))


def character(table):
    return state(table).sheet("u1").character


def sneak(table, base="163", skill="14", gear="12"):
    act(
        table,
        "player",
        "pool",
        "u1",
        skill="Sneak",
        gear="Knife",
        **with_dice(base_1=base, skill_1=skill, gear_1=gear),
    )


def push(table, **faces):
    act(table, "player", "push-pool", "u1", **with_dice(**faces))


def test_a_new_campaign_has_the_kit_and_one_of_the_first_release_has_not(mission):
    old = imported(json.loads((ROOT / "tests/archive/format-1.json").read_text()))
    assert (state(mission).stage.kits, table_of(old.events.all(), old.round_number).stage.kits) == (
        ("pool",),
        (),
    )


def test_ye3_a_push_shows_its_chance_and_cost_first_and_books_the_cost(vixen):
    sneak(vixen)
    assert "52% for more successes (671/1296) Agility: −1.2 on average (−1 for sure)" in page(vixen)
    assert "Knife: −1.2 on average (−1 for sure) · 17% to ruin it" in page(vixen)
    assert (character(vixen).lost, character(vixen).feral) == ({}, 0)
    push(vixen, base_1="1", skill_1="61", gear_1="5")
    assert "Vixen pushes: 2 successes." in page(vixen, "gm")
    assert "Agility 1/3 Wits 3/3 Instinct 3/3 Feral Points 2 Sneak 2 Knife Bonus 1/2" in page(vixen)
    assert "no roll to push" in text_of(attempt(vixen, "player", "push-pool", "u1"))
    asked = soup_of(
        attempt(vixen, "player", "pool", "u1", skill="Shoot", gear="Knife", modifier=-2, typed="on")
    )
    assert [label.text for label in asked.select("[for^=die-]")] == [
        "Base dice (1d6)",
        "Gear dice (1d6)",
        "Negative dice (2d6)",
    ]


def test_a_push_can_break_a_character_and_ruin_gear_until_the_table_mends_them(vixen):
    sneak(vixen, base="112", gear="11")
    push(vixen, base_1="1", skill_1="66")
    assert "cannot roll" in text_of(attempt(vixen, "player", "pool", "u1", skill="wits"))
    assert highlights(vixen.campaign.events.all(), 1) == [
        "Vixen pushed Sneak through, and broke doing it.",
        "Vixen pushed until Knife gave out.",
    ]
    act(vixen, "player", "recover", "u1", agility=1)
    assert "Gear: Knife is useless" in text_of(
        attempt(vixen, "player", "pool", "u1", skill="wits", gear="Knife")
    )
    act(vixen, "player", "recover", "u1", **{"gear-Knife": 2})
    act(vixen, "player", "spend-feral", "u1")
    sneak(vixen, base="6", skill="66", gear="22")
    push(vixen, gear_1="62")
    assert highlights(vixen.campaign.events.all(), 1, most=9)[2:] == ["Vixen rolled 4 successes on Sneak."]
    assert character(vixen).feral == 2


def test_undoing_a_push_gives_back_its_cost_and_its_offer(vixen):
    sneak(vixen)
    before = character(vixen)
    push(vixen, base_1="1", skill_1="22", gear_1="1")
    vixen.post("gm", "mission-undo", length=len(state(vixen).log))
    assert character(vixen) == before and "(671/1296)" in page(vixen)


@pytest.mark.parametrize("meanwhile", ["undo", "roll"])
def test_a_push_never_lands_on_another_roll_than_the_one_it_was_offered_for(vixen, meanwhile):
    for _ in range(2):
        sneak(vixen)
    offered = opened(vixen, "player", "push-pool", "u1")
    if meanwhile == "undo":
        vixen.post("gm", "mission-undo", length=len(state(vixen).log))
    else:
        act(vixen, "gm", "pool", "u1", skill="wits")
    assert "Something has happened meanwhile" in text_of(send(vixen, "player", offered))
    assert "pushes" not in page(vixen)


def test_the_sheet_lasts_between_missions_and_the_offer_to_push_does_not(vixen):
    sneak(vixen)
    push(vixen, base_1="1", skill_1="22", gear_1="2")
    sneak(vixen, base="2", gear="2")
    before = character(vixen)
    vixen.play_round()
    assert (character(to_the_mission(vixen)), state(vixen).stage.skills["Sneak"]) == (before, "agility")
    assert not soup_of(vixen.get("player", "mission")).select(".push")


def test_y7_a_called_roll_must_beat_the_other_side_which_cannot_push(vixen):
    act(vixen, "gm", "quick-pool", name="A guard", opposes="u1", **with_dice(base_1="612"))
    assert "no roll to push" in text_of(attempt(vixen, "gm", "push-quick-pool"))
    assert len(soup_of(vixen.get("player", "mission")).select("#pushes .notice")) == 0
    act(vixen, "gm", "note", text="The lamp swings round")
    assert "needs 2 sixes" in soup_of(vixen.get("player", "mission")).select_one("#pushes .notice").text
    assert "7%" in page(vixen, do="pool", unit="u1", preview=1, skill="agility")
    sneak(vixen)
    assert "Against A guard it takes 2 sixes. Vixen rolls Sneak with Knife: no success." in page(vixen)
    push(vixen, base_1="6", skill_1="22", gear_1="2")
    assert "Vixen pushes: 1 success." in page(vixen)
    act(vixen, "gm", "quick-pool", opposes="u1")
    act(vixen, "gm", "call-off", "u1")
    act(vixen, "player", "pool", "u1", skill="wits", **with_dice(base_1="622"))
    assert "Vixen rolls Wits: 1 success." in page(vixen)


def test_secret_rolls_leave_no_trace_have_fresh_dice_and_can_be_checked(vixen):
    before = page(vixen) + text_of(vixen.get("player", "chronicle"))
    for _ in range(2):
        act(vixen, "gm", "quick-pool", base=20, secret="on", text="An ambush")
    act(vixen, "gm", "push-quick-pool")
    assert page(vixen) + text_of(vixen.get("player", "chronicle")) == before
    rolls = [record.happening.rolls[0] for record in state(vixen).log[-3:]]
    assert len({roll.label for roll in rolls}) == 3 and all("/hidden/" in roll.label for roll in rolls)
    assert "is rolled in the open" in text_of(attempt(vixen, "gm", "quick-pool", secret="on", opposes="u1"))
    verify(vixen.id)


def test_a_hidden_enemy_shows_its_successes_and_not_its_dice(vixen):
    act(vixen, "gm", "add-enemy", machine="ox")
    act(vixen, "gm", "pool", "u2", skill="strength", **with_dice(base_1="66123"))
    act(vixen, "gm", "push-pool", "u2", **with_dice(base_1="62"))
    assert "Gate Ox pushes: 3 successes." in page(vixen) and "Gate Ox rolls: 2 successes." in page(vixen)
    assert "Base dice" not in page(vixen) and "5 → 4" not in page(vixen) and "5 → 4" in page(vixen, "gm")


def test_a_hidden_enemy_that_breaks_in_a_push_keeps_its_skill_out_of_the_highlights(vixen):
    act(vixen, "gm", "add-enemy", machine="ox")
    act(vixen, "gm", "pool", "u2", skill="strength", **with_dice(base_1="11112"))
    act(vixen, "gm", "push-pool", "u2", **with_dice(base_1="1"))
    assert highlights(vixen.campaign.events.all(), 1) == ["Gate Ox was broken."]


def test_a_rating_lowered_to_the_damage_taken_breaks_a_character_and_says_so(vixen):
    act(vixen, "player", "recover", "u1", agility=1)
    act(vixen, "player", "character", "u1", agility=2)
    assert "Vixen is broken." in page(vixen)
    act(vixen, "player", "character", "u1", agility=3)
    assert "Vixen is no longer broken." in page(vixen)


def test_typed_dice_that_a_roll_does_not_use_are_not_dropped_in_silence(vixen):
    steps = len(state(vixen).log)
    faces = with_dice(base_1="222", skill_1="22", gear_1="66")
    assert "fewer dice than you typed" in text_of(
        attempt(vixen, "player", "pool", "u1", skill="Sneak", **faces)
    )
    assert len(state(vixen).log) == steps


def test_a_push_with_no_die_to_roll_says_so(vixen):
    sneak(vixen, base="166", skill="66", gear="16")
    assert "No die is left to roll again. Agility: −1 on average" in page(vixen)


def test_the_briefing_is_open_for_the_gm_until_the_first_dice_fall(vixen):
    def is_open():
        return soup_of(vixen.get("gm", "mission")).select_one("#briefing details").has_attr("open")

    assert is_open()
    sneak(vixen)
    assert not is_open()


@pytest.mark.parametrize(
    "text", ["2d6 secret", "2d6 in secret", "2W6 geheim", "d20 secret: ambush", "3b for the trap, secretly"]
)
def test_a_gms_roll_that_says_secret_leaves_no_trace(vixen, text):
    before = page(vixen) + text_of(vixen.get("player", "chronicle"))
    assert roll_dice(vixen.gm, text).secret
    act(vixen, "gm", "roll", notation="2d6", secret="on")
    act(vixen, "gm", "roll", notation="2d6 secret", text="Does the informer follow?")
    assert page(vixen) + text_of(vixen.get("player", "chronicle")) == before
    assert all("/hidden/" in record.happening.rolls[0].label for record in state(vixen).log[-2:])


def test_a_roll_that_cannot_be_secret_is_refused_and_a_players_label_is_only_a_label(vixen):
    with pytest.raises(Refused, match="in the open"):
        roll_dice(vixen.gm, "Vixen Sneak for the door, in secret")
    assert roll_dice(vixen.pia, "2d6 secret door").label == "secret door"


def test_the_apps_pools_can_be_checked_and_a_roll_is_pushed_after_travelling(vixen):
    act(vixen, "player", "pool", "u1", skill="Sneak", gear="Knife", modifier=-3)
    twin = seated(imported(exported(vixen.id)))
    assert state(twin) == state(vixen)
    act(twin, "gm", "push-pool", "u1")
    assert "[Base dice: " in text_of(twin.get("gm", "chronicle"))
    verify(twin.id)


def test_skills_are_named_as_people_type_them_and_keep_their_levels(vixen):
    stale = opened(vixen, "player", "character", "u1")
    act(vixen, "gm", "skills", agility="Shoot", wits=" Know  the valley;\nsneak,, <i>Cow</i>")
    assert list(state(vixen).stage.skills) == ["Shoot", "Know the valley", "sneak", "<i>Cow</i>"]
    send(vixen, "player", stale, **{"skill-Shoot": 4})
    assert "Shoot 4 Wits Wits 3 Know the valley 0 sneak 2 <i>Cow</i> 0" in page(vixen)
    assert "Instinct: The name SHOOT is taken" in text_of(attempt(vixen, "gm", "skills", instinct="SHOOT"))
    assert "Wits: A group can have" in text_of(attempt(vixen, "gm", "skills", wits="x" * 31))


def test_a_line_of_text_rolls_a_skill_or_a_pool_and_pushes_it(vixen):
    def rolled(text, seat=vixen.pia):
        roll_dice(seat, text)
        note = next(note for note in state(vixen).log[-1].happening.notes if note.handfuls)
        return " ".join(f"{len(each.kept + each.faces)}{each.colour[0]}" for each in note.handfuls)

    lines = {
        "sneak": "3b 2s",
        "Sneak +1 with knife for the fence": "3b 3s 2g",
        "Vixen: Shoot, Knife −1": "3b 2g 1n",
        "WITS": "3b",
        "4b2s1g": "4b 2s 1g",
        "2B + 1S -3 for the door": "2b 2n",
        "base 2, gear 1": "2b 1g",
        "Push": "2b 1g",
    }
    assert {text: rolled(text) for text in lines} == lines
    assert roll_dice(vixen.pia, "−1d6 for wits").notation == "-1d6"
    roll_dice(vixen.gm, "3b")
    roll_dice(vixen.pia, "Vixen push")
    with pytest.raises(Refused, match="no roll to push"):
        roll_dice(vixen.gm, "Vixen push")
    assert rolled("Vixen Sneak", vixen.gm) == rolled("push") == "3b 2s"
    assert [roll_dice(vixen.gm, text).secret for text in ("3b secret", "push", "3b")] == [True, True, False]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Snaek", "one of your skills"),
        ("Sneak knfie", "“knfie” is none of"),
        ("3b 2x", "a pool such as"),
        ("21b", "Base dice: Ensure"),
        ("Sneak with Axe", "“Axe” is none of"),
        ("3b secret 2s", "a pool such as"),
        ("3b for the door +1", "a pool such as"),
        ("2d6 secret +1", "Write that into the dice"),
        ("2d6 secret 1", "after all the dice"),
        ("3b secret", "in the open"),
        ("2d6 secret", "in the open"),
        ("Sneak secret", "in the open"),
        ("push", "no roll to push"),
    ],
)
def test_a_line_that_is_no_roll_gets_its_reason(vixen, text, reason):
    with pytest.raises(Refused, match=reason):
        roll_dice(vixen.pia, text)


def test_a_skill_whose_spelling_is_mended_keeps_its_levels_and_another_skill_does_not_get_them(vixen):
    act(vixen, "gm", "add-enemy", machine="ox")
    act(vixen, "gm", "character", "u2", **{"skill-Sneak": 4})
    act(vixen, "player", "skills", agility="Shoot, Dodge, Snaek")
    assert [state(vixen).sheet(key).character.level("Snaek") for key in ("u1", "u2")] == [2, 4]
    assert "Sneak is now spelt Snaek" in page(vixen)
    act(vixen, "player", "skills", agility="Shoot, Dodge", wits="Sneak")
    assert character(vixen).level("Sneak") == 2
    act(vixen, "player", "skills", wits="Heal")
    assert (character(vixen).level("Heal"), character(vixen).level("Dodge")) == (0, 0)
    assert verify(vixen.id)


def test_gear_that_is_renamed_between_a_roll_and_its_push_still_pays(vixen):
    sneak(vixen)
    for old, new in (("Knife", "Blade"), ("Blade", "Dagger")):
        send(vixen, "player", opened(vixen, "player", "gear", "u1", item=old), name=new)
    act(vixen, "player", "gear", "u1", name="Knife", bonus=3)
    assert "Dagger: −1.2 on average (−1 for sure) · 17% to ruin it" in page(vixen)
    push(vixen, base_1="2", skill_1="22", gear_1="1")
    assert (character(vixen).bonus("Dagger"), character(vixen).bonus("Knife")) == (0, 3)
    assert "Dagger is useless" in page(vixen)
