import pytest

from insurgency.rules import PLAYERS_CELL
from insurgency.rules.ruleset import MAX_CELLS
from operations.events import corrections as h
from operations.events.phases import Executed, OrderDropped, RecordsKept, WatchersBroken
from operations.play import corrections, revising
from operations.play.campaigns import end_campaign
from operations.state.game import play
from tests.support.pages import soup_of, text_of
from tribes.errors import Refused
from tribes.viewers import Viewer

from .support import assert_the_log_explains_everything, correct, fields_of, submit


def test_a_tribes_values_are_corrected_and_everyone_reads_why(table):
    changes = {"population": 150, "insurgency": 70, "scouted": "on", "abandoned": "on"}
    assert submit(table, "correct-tribe", "dog", reason="A <b>flood</b>", **changes).status_code == 302

    position = table.position
    assert (position.tribes["dog"].population, position.tribes["dog"].insurgency) == (150, 70)
    assert position.scouted == position.abandoned == ("dog",)
    report = text_of(table.get("spectator", "round", 1))
    assert "Population of the Dog tribe: 200 → 150. Reason: A <b>flood</b>" in report
    assert_the_log_explains_everything(table)


def test_the_disinformation_bonus_is_given_and_taken(table):
    submit(table, "correct-disinformation", disinformation="on", reason="Earned in play")
    assert table.position.disinformation
    submit(table, "correct-disinformation", disinformation="", reason="Spent in play")
    assert not table.position.disinformation


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"insurgency": 50, "reason": "  "}, "required"),
        ({"insurgency": 101, "reason": "Why"}, "100"),
        ({"population": -1, "reason": "Why"}, "greater than or equal to 0"),
        ({"insurgency": 50, "reason": "a\0b"}, "Null"),
        ({"reason": "Why"}, "Nothing is changed"),
    ],
)
def test_a_bad_correction_is_refused_with_its_cause(table, changes, message):
    before = table.position
    response = submit(table, "correct-tribe", "dog", **changes)
    assert response.status_code == 422
    assert message in text_of(response)
    assert table.position == before


def test_a_newer_value_is_overwritten_only_once_it_has_been_shown(table):
    form = fields_of(table.get("gm", "correct-tribe", "dog"))
    table.roll_unrest()
    correct(table, corrections.correct_tribe, "dog", "population", 190)
    rolled = table.position.tribes["dog"].insurgency

    refused = table.post("gm", "correct-tribe", "dog", **form | {"insurgency": 50, "reason": "Riots"})

    assert refused.status_code == 422
    assert f"It is now {rolled}." in text_of(refused)
    assert table.position.tribes["dog"].insurgency == rolled
    assert fields_of(refused)["population"] == "190"
    table.post("gm", "correct-tribe", "dog", **fields_of(refused))
    assert table.happenings(h.TribeCorrected)[1:] == [
        h.TribeCorrected("Riots", "dog", "insurgency", rolled, 50)
    ]


def test_a_value_that_changes_just_before_the_lock_is_not_overwritten_unseen(table, monkeypatch):
    form = fields_of(table.get("gm", "correct-tribe", "dog")) | {"population": 10, "reason": "Plague"}
    revise = revising.revise_tribe

    def overtaken(*arguments, **sent):
        monkeypatch.undo()
        correct(table, corrections.correct_tribe, "dog", "population", 190)
        revise(*arguments, **sent)

    monkeypatch.setattr(revising, "revise_tribe", overtaken)
    assert "It is now 190." in text_of(table.post("gm", "correct-tribe", "dog", **form))
    assert table.position.tribes["dog"].population == 190


def test_a_value_that_was_not_edited_keeps_its_newer_state(table):
    form = fields_of(table.get("gm", "correct-tribe", "dog"))
    table.roll_unrest()
    table.post("gm", "correct-tribe", "dog", **form | {"population": 10, "reason": "Plague"})
    dog = table.position.tribes["dog"]
    assert dog.population == 10
    assert dog.insurgency > 5


@pytest.mark.parametrize(
    ("route", "args", "changes"),
    [
        ("correct-tribe", ["dog"], {"population": 1}),
        ("correct-capacity", [], {"capacity": 1}),
        ("add-cell", ["dog"], {}),
        ("destroy-cell", ["badger-1"], {}),
    ],
)
def test_a_double_click_corrects_once(table, route, args, changes):
    form = fields_of(table.get("gm", route, *args)) | changes | {"reason": "Why"}
    events = table.campaign.events.count()
    assert [table.post("gm", route, *args, **form).status_code for _ in range(2)] == [302, 302]
    assert table.campaign.events.count() == events + 1


def test_an_old_form_adds_no_cell_beside_one_founded_since(table):
    form = fields_of(table.get("gm", "add-cell", "dog")) | {"reason": "Forgotten"}
    correct(table, corrections.add_cell, "dog")
    refused = table.post("gm", "add-cell", "dog", **form)
    assert refused.status_code == 422
    assert "dog-2" not in table.position.cells
    table.post("gm", "add-cell", "dog", **fields_of(refused))
    assert "dog-2" in table.position.cells


def test_corrected_capacity_reaches_no_player_and_stirs_no_poll(planning):
    def revision():
        return Viewer.unseated(planning.campaign, "player").revision

    before = revision()
    submit(planning, "correct-capacity", capacity=63, reason="A hangar burned")

    assert planning.capacity == 63
    assert revision() == before
    assert "hangar" not in text_of(planning.get("player", "round", 1))
    assert "A hangar burned" in soup_of(planning.get("gm", "round", 1)).select_one(".secret").text


def test_capacity_stays_within_full(table):
    assert "between 0 and 100" in text_of(submit(table, "correct-capacity", capacity=101, reason="Why"))


def test_everyone_is_told_once_when_a_correction_breaks_the_watchers(table):
    submit(table, "correct-capacity", capacity=0, reason="The core is down")
    board = text_of(table.get("player", "board"))
    assert "The Watchers are broken!" in board
    assert "core" not in board
    table.play_round()
    assert len(table.happenings(WatchersBroken)) == 1


def test_watchers_broken_by_a_slip_are_mended_in_everyones_sight(table):
    submit(table, "correct-capacity", capacity=0, reason="A slip")
    submit(table, "correct-capacity", capacity=100, reason="Mended")
    assert "The Watchers are no longer broken." in text_of(table.get("player", "board"))
    table.play_round()
    assert "are broken" not in text_of(table.get("player", "round", 1))
    assert_the_log_explains_everything(table)


def test_a_cell_over_the_limit_is_allowed_with_a_warning(table):
    assert "over its limit" not in text_of(table.get("gm", "add-cell", "bear"))
    submit(table, "add-cell", "bear", reason="One")
    assert "over its limit" in text_of(table.get("gm", "add-cell", "bear"))
    submit(table, "add-cell", "bear", reason="Two")
    assert {"bear-1", "bear-2"} <= table.position.cells.keys()


def test_a_destroyed_cell_can_be_restored(table):
    submit(table, "destroy-cell", "badger-1", reason="Caught")
    assert "badger-1" not in table.position.cells
    assert "Lost in round 1" in text_of(table.get("gm", "corrections"))
    submit(table, "restore-cell", "badger-1", reason="Escaped")
    assert table.position.cells["badger-1"] == "badger"


def test_no_cell_is_added_or_restored_beyond_the_campaigns_limit(table):
    with play(table.id) as game:
        corrections.destroy_cell(game, "badger-1", "Caught")
        for _ in range(MAX_CELLS - 1):
            corrections.add_cell(game, "dog", "A crowd")
    for route, key in [("add-cell", "cat"), ("restore-cell", "badger-1")]:
        assert "up to 500 cells" in text_of(submit(table, route, key, reason="One more"))


def test_only_real_tribes_and_cells_can_be_corrected(table):
    for route, key in [("correct-tribe", "deer"), ("destroy-cell", "dog-9"), ("destroy-cell", PLAYERS_CELL)]:
        assert table.get("gm", route, key).status_code == 404
    with pytest.raises(Refused, match="cannot be destroyed"):
        correct(table, corrections.destroy_cell, PLAYERS_CELL)


def test_an_ended_campaign_is_not_corrected(table):
    end_campaign(table.gm)
    assert "has ended" in text_of(submit(table, "add-cell", "dog", reason="Late"))
    assert "dog-1" not in table.position.cells


def test_an_order_that_a_correction_made_illegal_is_dropped_at_the_seal(planning):
    planning.order("purge", "rat", "badger-1")
    correct(planning, corrections.destroy_cell, "badger-1")
    planning.call_time()
    assert len(planning.happenings(OrderDropped)) == 1


def test_records_add_the_rounds_effects_to_values_corrected_after_the_seal(planning):
    planning.order("recruitment", "rabbit", PLAYERS_CELL)
    planning.order("assault", "rabbit", "badger-1")
    planning.watch("handouts", "dog")
    planning.call_time()
    planning.mission("success")
    correct(planning, corrections.correct_tribe, "dog", "insurgency", 50)
    correct(planning, corrections.destroy_cell, "badger-1")
    correct(planning, corrections.add_cell, "rabbit")
    correct(planning, corrections.correct_capacity, 40)
    planning.keep_records()

    (kept,) = planning.happenings(RecordsKept)
    (handouts,) = planning.happenings(Executed)[0].execution.watchers
    assert kept.after.tribes["dog"].insurgency == 50 + handouts.effects[0].change
    assert (kept.lost, [recruit.cell for recruit in kept.recruits]) == ((), ["rabbit-2"])
    assert 40 - 18 <= planning.capacity <= 40
    assert planning.get("player", "round", 1).status_code == 200
    assert_the_log_explains_everything(planning)
