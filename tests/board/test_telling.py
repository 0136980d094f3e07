"""A round's result, beat by beat."""

import pytest
from django.db.models.signals import post_init

from operations.events.phases import RecordsKept
from operations.features.secrets.keyevents.happenings import KeyEventFired
from operations.models import Event
from operations.play.campaigns import end_campaign
from operations.play.corrections import correct_capacity, correct_tribe
from operations.play.real_dice import choose_real_dice
from operations.play.requests import ask_for_phase
from operations.play.seats import add_seat
from operations.play.undoing import undo
from tests.corrections.support import correct
from tests.planning.sheets import submit, words
from tests.support.cast import account, signed_in
from tests.support.pages import soup_of, text_of
from tests.tabletop.large import large_table, plan_for_all
from tribes.models import Cell, RealDice

FACES = {
    "badger-1/success": [6] * 5,
    "badger-1/danger/badger-1": [2],
    "reptile-1/success": [6] * 5,
    "reptile-1/danger/reptile-1": [1, 2, 3],
    "reptile-1/insurgency": [5],
    "reptile-1/capacity": [4, 4],
    "watchers/ape/insurgency": [3],
}


def _rolled(table):
    """Thistle recruits. Ember's sabotage works, and costs the cell. One of two Watcher orders is seen."""
    table.order("recruitment", "badger", "badger-1")
    table.order("sabotage", "rabbit", "reptile-1")
    table.watch("handouts", "ape")
    table.watch("fortify", "dog", note="Steel doors")
    choose_real_dice(table.gm, RealDice.ALL)
    table.call_time()
    ask_for_phase(table.gm, "execution", table.campaign.step, FACES)
    table.work()
    choose_real_dice(table.gm, RealDice.NONE)
    return table


@pytest.fixture
def rolled(planning, once):
    return once(_rolled, planning)


@pytest.fixture
def reported(rolled):
    rolled.keep_records(watched=False)
    return rolled


def beat(table, role, index, number=1):
    return table.get(role, "board", round=number, beat=index)


def told(page):
    return words(page, "[data-beat]")


def figure(page, habitat):
    return int(words(page, f"[data-habitat={habitat}] .insurgency"))


def test_a_success_that_cost_the_cell_says_both(reported):
    for page in (beat(reported, "player", 2), reported.get("player", "round", 1)):
        assert "Success Cell lost" in words(page, ".verdict")
    assert "Ember did not come back." in told(beat(reported, "player", 2))


def test_the_numbers_on_the_map_move_as_the_round_is_told(reported):
    (kept,) = reported.happenings(RecordsKept)
    rabbit, ape = kept.before.tribes["rabbit"].insurgency, kept.before.tribes["ape"].insurgency
    pages = [beat(reported, "player", index) for index in range(5)]
    assert [figure(page, "rabbit") - rabbit for page in pages] == [0, 0, 5, 5, 5]
    assert [figure(page, "ape") - ape for page in pages] == [0, 0, 0, -3, -3]
    assert [words(page, "[data-habitat=badger] .cell") for page in pages] == ["1", "2", "2", "2", "2"]
    assert [words(page, "[data-habitat=reptile] .cell") for page in pages] == ["1", "1", "", "", ""]


def test_before_the_report_only_the_gm_walks_through_it_with_every_secret(rolled):
    beats = " ".join(words(beat(rolled, "gm", index), ".secret[data-beat]") for index in range(6))
    assert "Fortify" in beats and "Steel doors" in beats and "Capacity" in beats
    assert soup_of(beat(rolled, "gm", 1)).select("#map.unshared")
    assert told(beat(rolled, "player", 1)) == told(beat(rolled, "spectator", 1)) == ""


def test_a_report_is_told_alike_to_everyone_since_the_table_may_be_watching(reported):
    for index in range(1, 5):
        assert told(beat(reported, "gm", index)) == told(beat(reported, "spectator", index)) != ""
        assert "Fortify" not in beat(reported, "gm", index).text


def test_the_report_follows_its_tale_with_what_matters(reported):
    page = soup_of(reported.get("player", "round", 1))
    headlines = [line.text for line in page.select("#tale + * li")]
    assert headlines[:2] == ["Ember did not come back.", "A new cell: Bramble (Badger)."]
    assert "The Watchers act in the Ape habitat: Handouts." in headlines


def test_a_band_that_is_crossed_is_a_headline(planning):
    correct(planning, correct_tribe, "rabbit", "insurgency", 80)
    planning.play_round(("spreading-the-word", "rabbit", "players"))
    assert "Rabbit: from “Defiant” to “In revolt”." in words(
        planning.get("player", "round", 1), ".headlines .up"
    )


def test_a_player_is_shown_that_the_report_is_out_until_they_watch_or_skip_it(reported):
    page = reported.get("player", "board")
    assert "Since you last looked The report of round 1 is out" in told(page)
    assert "A report is out" in words(reported.get("player", "history"), "#bar")
    assert "A report is out" in text_of(reported.clients["player"].get("/"))
    submit(page, "form:has(#skip)", round=soup_of(page).select_one("#skip")["value"])
    assert told(reported.get("player", "board")) == ""
    assert told(signed_in("paul").get(reported.url("board")))


def test_missed_rounds_are_told_in_turn_and_a_newcomer_has_missed_none(reported):
    reported.play_round(watched=False)
    reported.post("player", "watched-report", round=1)
    assert "The report of round 2 is out" in told(reported.get("player", "board"))
    add_seat(reported.campaign, account("otto"), "player")
    assert told(reported.get("outsider", "board")) == ""


def test_a_round_that_is_undone_and_kept_again_is_news_again(reported):
    reported.post("player", "watched-report", round=99)
    undo(reported.gm, "phase", reported.campaign.step)
    reported.keep_records(watched=False)
    assert "round 1 is out" in told(reported.get("player", "board"))


def test_the_table_screen_gives_nothing_away_and_then_follows_the_gm(reported):
    def screen():
        return reported.get("spectator", "table-screen")

    assert "round 1 is out" in told(screen()) and "Ember" not in text_of(screen())
    reported.post("gm", "tell-report", round=1, beat=2)
    assert told(screen()) == told(beat(reported, "spectator", 2))
    reported.post("player", "watched-report", round=1)
    assert "Sabotage" in told(screen())
    reported.post("gm", "watched-report", round=1)
    assert told(screen()) == "" and "Ember did not come back." in text_of(screen())


def test_a_players_unrest_roll_keeps_the_result_off_the_table_screen_and_so_does_its_undo(reported):
    before = text_of(reported.get("spectator", "table-screen"))
    reported.roll_unrest()
    assert "round 1 is out" in before and "Ember" not in before
    assert told(page := reported.get("spectator", "table-screen")) and "Ember" not in text_of(page)
    assert figure(page, "rabbit") == reported.happenings(RecordsKept)[0].before.tribes["rabbit"].insurgency
    undo(reported.gm, "phase", reported.campaign.step)
    assert "round 1 is out" in told(reported.get("spectator", "table-screen"))


@pytest.mark.parametrize("by", ["the GM's unrest roll", "the seal"])
def test_the_table_screen_does_not_wait_for_ever_for_a_gm_who_tells_nothing(reported, by):
    ask_for_phase(reported.pia if by == "the seal" else reported.gm, "insurgency", reported.campaign.step)
    reported.work()
    if by == "the seal":
        reported.call_time()
    assert told(reported.get("spectator", "table-screen")) == ""


def test_the_gm_comes_back_to_the_beat_that_the_table_screen_shows(reported):
    reported.post("gm", "tell-report", round=1, beat=2)
    reported.roll_unrest()
    for query in ({}, {"round": 1}):
        assert "Sabotage" in told(reported.get("gm", "board", **query))
    assert "round 1 is out" in told(reported.get("player", "board"))
    assert "round 1 is out" in told(beat(reported, "gm", 0))
    reported.post("gm", "watched-report", round=1)
    assert told(reported.get("gm", "board")) == ""


def press(table, button):
    page = table.get("player", "board")
    submit(page, f"form:has({button})", round=soup_of(page).select_one(button)["value"])
    return told(table.get("player", "board"))


def test_missed_reports_are_counted_and_skipped_one_at_a_time_or_all_at_once(reported):
    for _ in range(2):
        reported.play_round(watched=False)
    assert "3 reports since you last looked" in told(reported.get("player", "board"))
    assert "2 more rounds" in told(beat(reported, "player", 2))
    # A look at a later report must not count the earlier ones as watched.
    assert not soup_of(beat(reported, "player", 0, number=3)).select("form:has(#skip)")
    assert "2 reports since you last looked The report of round 2" in press(reported, "#skip")
    assert press(reported, "#skip-all") == ""


def test_catching_up_tells_key_events_and_public_corrections_and_no_secret_one(planning):
    planning.record(KeyEventFired("The dam breaks."))
    correct(planning, correct_tribe, "rabbit", "insurgency", 80)
    correct(planning, correct_capacity, 77)
    planning.play_round(watched=False)
    planning.record(KeyEventFired("The waters fall."))
    correct(planning, correct_tribe, "dog", "population", 33)
    correct(planning, correct_capacity, 66)
    for role in ("player", "gm"):
        _, key_event, corrections, end = (told(beat(planning, role, index)) for index in range(4))
        assert "The dam breaks." in key_event and "→ 80" in corrections
        assert "Since then" in end and "The waters fall." in end and "→ 33" in end
        assert "Capacity" not in corrections + end


@pytest.mark.parametrize("query", [{"round": 9}, {"round": "x"}, {"round": 0, "beat": -1}, {"round": 2}])
def test_an_address_with_nothing_to_tell_shows_the_present(reported, query):
    reported.catch_up()
    page = reported.get("player", "board", **query)
    assert page.status_code == 200 and told(page) == ""


def test_a_long_round_has_one_beat_a_habitat(db):
    table = large_table(5)
    table.roll_unrest()
    plan_for_all(table)
    table.play_round()
    assert len(soup_of(beat(table, "player", 1)).select("[data-beat] article")) == 10


def test_every_seat_is_told_of_the_victory_and_then_of_the_end(table):
    correct(table, correct_capacity, 0)
    assert "You have won" in words(table.get("player", "board"), ".victory")
    assert "End the campaign" in words(table.get("gm", "board"), ".victory")
    assert "End the campaign" not in text_of(table.get("player", "board"))
    end_campaign(table.gm)
    for role, route in (("gm", "board"), ("spectator", "board"), ("gm", "table-screen")):
        assert "The Resistance has won" in words(table.get(role, route), "#the-end")


def test_a_campaign_that_ends_unwon_claims_no_victory(reported):
    end_campaign(reported.gm)
    reported.catch_up()
    end = words(reported.get("player", "board"), "#the-end")
    assert "won" not in end and "They did not come back Ember" in end


def test_a_telling_loads_neither_the_logs_of_other_rounds_nor_the_cells_that_fell_in_them(reported):
    """Its tale does read the public reports of up to 32 rounds, as bare values."""
    # Among the Rabbits, the line would recall Ember, who fell there.
    reported.play_round(("spreading-the-word", "badger", "badger-1"), watched=False)
    made = []

    def note(instance, **_):
        made.append(instance)

    post_init.connect(note)
    try:
        assert "Thistle" in told(beat(reported, "player", 1, number=2))
    finally:
        post_init.disconnect(note)
    assert "reptile-1" not in {each.key for each in made if isinstance(each, Cell)}
    assert {each.round for each in made if isinstance(each, Event)} == {2}
