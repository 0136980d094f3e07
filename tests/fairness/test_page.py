import json
import re
import subprocess
import sys
from pathlib import Path

from operations.events import phases as h
from operations.features.checking.fairness.reading import prove
from operations.features.checking.fairness.rolls import throws
from operations.features.safekeeping.archive.document import Sight
from operations.play.campaigns import end_campaign, reveal_everything
from operations.state.scene import Scene
from tests.archive.saga import exported, imported, seated, take_back
from tests.support.pages import soup_of, text_of
from tribes.viewers import Viewer

MANUAL = (Path(__file__).parents[2] / "docs/reference/dice.md").read_text(encoding="utf-8")
RECIPE = re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1]


def states(table, number, role="player"):
    rows = soup_of(table.get(role, "round-dice", number)).select(".checked-rolls > li")
    return [(row.code.text, row["data-state"]) for row in rows]


def test_the_manuals_ten_lines_recompute_every_public_roll(planning):
    planning.play_round(
        ("demonstration", "rabbit", "reptile-1", "badger-1"),
        ("spreading-the-word", "ape", "players"),
        watchers=[("raid", "badger")],
    )
    (seed,) = planning.happenings(h.SeedsRevealed)[0].seeds
    published = planning.happenings(h.SeedsDrawn)[0].public_hash
    kinds = (h.UnrestRolled, h.OperationReported, h.WatchersReported)
    rolls = [throw for kind in kinds for told in planning.happenings(kind) for throw in throws(told)]
    assert len(RECIPE.splitlines()) == 10 and len(rolls) > 13
    for roll in rolls:
        command = [sys.executable, "-I", "-S", "-c", RECIPE, seed, roll.label, str(len(roll.faces))]
        printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
        assert printed == ["hash:", published, "faces:", *map(str, roll.faces)]
    assert states(planning, 1) == [(roll.label, "matches") for roll in rolls]
    assert soup_of(planning.get("spectator", "dice")).select_one("#recipe").text == RECIPE


def test_the_manuals_example_is_what_the_lines_print():
    arguments, printed = re.search(r"\$ python3 roll.py (.*?)\n(.*?)```", MANUAL, re.DOTALL).groups()
    assert subprocess.check_output([sys.executable, "-c", RECIPE, *arguments.split()], text=True) == printed


def test_hashes_come_before_the_first_roll_and_the_seed_with_the_report(table):
    (kept,), (drawn,) = table.happenings(h.SeedsKept), table.happenings(h.SeedsDrawn)
    page = text_of(table.get("player", "dice"))
    assert drawn.public_hash in page and drawn.capacity_hash in page and "can read the secrets" in page
    table.roll_unrest()
    table.call_time()
    assert kept.public not in text_of(table.get("gm", "dice"))
    assert {state for _, state in states(table, 1)} == {"waiting"}
    table.keep_records()
    assert kept.public in text_of(table.get("player", "dice"))


def test_capacity_seeds_and_dice_wait_until_everything_is_revealed(saga):
    seed = saga.happenings(h.SeedsKept)[0].capacity
    end_campaign(saga.gm)
    for role in ("player", "gm"):
        page = text_of(saga.get(role, "round-dice", 1))
        assert seed not in page and "/capacity" not in page
    reveal_everything(saga.gm)
    assert seed in text_of(saga.get("spectator", "round-dice", 1))
    assert {("players/capacity", "matches"), ("watchers/dog/capacity", "matches")} < set(states(saga, 1))


def test_typed_dice_are_marked_and_undone_ones_still_checked(saga):
    unrest = [state for label, state in states(saga, 2) if label == "unrest/dog"]
    assert unrest == ["matches", "typed"]
    assert "Seeds, draw 3" in text_of(saga.get("player", "round-dice", 2))


def test_a_report_published_again_matches_the_seed_that_rolled_it(planning):
    planning.play_round(("spreading-the-word", "ape", "reptile-1"))
    take_back(planning)
    planning.keep_records()
    assert [state for label, state in states(planning, 1) if label == "reptile-1/success"] == ["matches"]
    assert not any(roll.undone for roll in prove(Scene(Viewer.seated(planning.gm)), 1).public)


def test_the_example_is_no_roll_that_was_undone(table):
    table.roll_unrest()
    take_back(table)
    table.play_round()
    proof = prove(Scene(Viewer.seated(table.gm)), 1)
    assert proof.public[0].undone and proof.example.draw == proof.draws[-1]
    assert f"roll.py {proof.draws[-1].public} unrest/dog 1d6" in text_of(table.get("gm", "round-dice", 1))


def test_a_roll_from_before_an_import_is_not_credited_to_the_new_seed(planning):
    planning.order("spreading-the-word", "ape", "reptile-1")
    planning.call_time()
    copy = seated(imported(exported(planning.id, Sight.GM)))
    copy.keep_records()
    assert {state for _, state in states(copy, 1)} == {"unknown"}


def test_a_roll_names_the_cells_that_made_it(planning):
    planning.play_round(("spreading-the-word", "ape", "reptile-1"))
    rows = soup_of(planning.get("player", "round-dice", 1)).select(".checked-rolls > li")
    (row,) = [row for row in rows if row.code.text == "reptile-1/success"]
    assert planning.campaign.cells.get(key="reptile-1").name in row.text


def test_a_changed_die_is_shown_up(planning):
    planning.play_round()
    event = planning.campaign.events.get(kind="unrest-rolled")
    data = json.loads(event.data)
    (face,) = data["rolls"][0]["faces"]
    data["rolls"][0]["faces"] = [face % 6 + 1]
    event.data = json.dumps(data)
    event.save()
    page = text_of(planning.get("player", "round-dice", 1))
    assert "1 roll does not follow from its seed" in page and f"The seed gives {face}" in page


def test_a_round_that_has_not_begun_has_no_page(table):
    assert table.get("player", "round-dice", 2).status_code == 404


def test_the_report_links_to_its_dice(planning):
    planning.play_round()
    assert soup_of(planning.get("player", "round", 1)).find("a", href=planning.url("round-dice", 1))
