import pytest

from operations.events.phases import WatchersReported
from operations.features.checking.fairness.verification import verify
from operations.features.story.chronicle.reading.pages import lines_of
from operations.features.story.history.timeline import timeline
from operations.play import corrections
from operations.reading.report import RoundReport
from operations.state.scene import Scene
from tests.corrections.support import correct
from tests.support.pages import soup_of, text_of
from tribes.viewers import Viewer

from .saga import loaded, reveal


def words(response, selector):
    return [" ".join(each.get_text(" ").split()) for each in soup_of(response).select(selector)]


def test_the_replay_tells_unseen_watchers_only_once_all_is_revealed(saga):
    def replay(role):
        return " ".join(text_of(saga.get(role, "board", round=1, beat=beat)) for beat in range(8))

    assert "Informers" not in replay("gm")
    reveal(saga)
    assert "Informers" in replay("player")


@pytest.mark.parametrize("route", [("round", 4), ("tribe", "elk"), ("cell", "dog-1")])
def test_what_never_was_has_no_page(saga, route):
    assert saga.get("player", *route).status_code == 404


def test_a_tribes_page_has_its_mood_what_was_done_there_and_its_cells(saga):
    page = saga.get("player", "tribe", "rabbit")
    assert "Defiant" in words(page, ".lede")[0]
    assert words(page, "#insurgency tbody tr")[1] == "Round 1 69 +2 Unrest, +2 Sabotage"
    assert len(words(page, ".deeds > li")) == 2
    assert words(page, ".life") == ["Bramble Recruited in round 1, by Thistle."]


def test_a_cells_page_has_its_founding_record_and_end(saga):
    page = saga.get("player", "cell", "reptile-1")
    assert words(page, "ol.story li") == [
        "There from the start.",
        "Fell in round 2, during Assault in the Reptile habitat.",
    ]
    assert "Failure Assault" in words(page, ".deeds > li")[0]
    assert words(saga.get("player", "cell", "badger-1"), ".stats dd") == ["1", "1", "1"]


def test_the_roll_of_the_fallen_follows_raids_and_returns(saga):
    with loaded(danger=1):
        saga.play_round(watchers=[("raid", "rabbit")])
    assert words(saga.get("player", "tribes-and-cells"), "#fallen .life h3") == ["Ember", "Bramble"]
    assert "Hunted down at home in round 3" in text_of(saga.get("player", "tribes-and-cells"))
    correct(saga, corrections.restore_cell, "reptile-1")
    assert words(saga.get("player", "tribes-and-cells"), "#fallen .life h3") == ["Bramble"]
    assert "Came back in round 4" in text_of(saga.get("player", "cell", "reptile-1"))


def test_luck_sets_what_happened_against_the_odds_of_the_dice_rolled(saga):
    # Success: 6 + 1 dice and 2 - 1 dice. Danger: 1 + 2 dice and 3 dice. The played mission has no odds.
    successes, losses = 2 - (5 / 6) ** 7 - 5 / 6, 2 - 2 * (5 / 6) ** 3
    figures = words(saga.get("player", "luck"), ".stats dd")
    assert figures == ["1", f"{successes:.1f}", "1", f"{losses:.1f}"]


def test_a_run_of_sixes_is_called_lucky(table):
    with loaded(success=6):
        for _ in range(3):
            table.play_round(("assault", "reptile", "reptile-1"))
    assert "Remarkably lucky" in text_of(table.get("player", "luck"))


def test_the_debrief_opens_for_everyone_when_all_is_revealed(saga):
    for role in ("gm", "player"):
        assert "The files are still closed" in text_of(saga.get(role, "debrief"))
    reveal(saga)
    first = words(saga.get("spectator", "debrief"), "#debrief > .card:not(.chart)")[0]
    for told in (
        "Sabotage",
        "Through the sluice",
        "Informers",
        "The cat owes us",
        "100",
        "96",
        "Capacity −4",
    ):
        assert told in first
    assert "Debrief" in words(saga.get("spectator", "history"), "#history-tabs a")


@pytest.mark.parametrize("route", [("tribe", "dog"), ("cell", "players"), ("luck",), ("round", 1)])
def test_the_pages_open_before_anything_has_happened(table, route):
    assert table.get("player", *route).status_code == 200


def test_a_cell_that_falls_in_its_operation_and_is_raided_too_is_lost_once(planning):
    with loaded(danger=1):
        planning.play_round(("assault", "dog", "reptile-1"), watchers=[("raid", "reptile")])
    assert words(planning.get("player", "luck"), ".stats dd")[2:] == ["1", f"{1 - (5 / 6) ** 5:.1f}"]
    assert words(planning.get("player", "cell", "reptile-1"), ".stats dd") == ["1", "0", "0"]
    assert text_of(planning.get("player", "cell", "reptile-1")).count("Lost: Ember") == 1
    scene = Scene(Viewer.seated(planning.gm))
    (chapter,) = timeline(scene).rounds
    assert [report.lost for report in (*chapter.operations, *chapter.watchers, *chapter.deployed)] == [
        ["reptile-1"],
        [],
        [],
    ]
    report = RoundReport(scene, 1)
    raids = [roll for card in (*report.watchers, *report.secret.watchers) for roll in card.dangers]
    assert [(roll.faces, roll.lost) for roll in raids] == [((1,), ())] * 2
    assert "Already lost in its operation" in text_of(planning.get("player", "round", 1))
    lines = lines_of(scene, scene.events())
    assert sum("lost" in line.outcomes for line in lines) == 1
    assert "1 event found" in text_of(planning.get("player", "chronicle", outcome="lost"))


def test_a_stored_raid_on_a_fallen_cell_still_verifies(table):
    with loaded(danger=1):
        table.play_round(("assault", "dog", "reptile-1"), watchers=[("raid", "reptile")])
        assert table.happenings(WatchersReported)[0].report.lost == ["reptile-1"]
        assert verify(table.id)


def test_a_rounds_page_leads_to_the_rounds_around_it(table):
    table.play_round()
    for number, expected in ((1, ["next"]), (2, ["prev"])):
        links = soup_of(table.get("player", "round", number)).select("#round-head a[rel]")
        assert [link["rel"][0] for link in links] == expected
