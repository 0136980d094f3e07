"""Tribes, cells and Capacity, and the phases of a round (R1 to R9)."""

import pickle

import pytest

from insurgency.rules import (
    DEFAULT_RULESET,
    Refusal,
    WatcherOrder,
    apply_unrest,
    cell_counts,
    decide_mission,
    execute,
    keep_records,
    odds,
    review_plan,
    review_watcher_plan,
    roll_unrest,
)

from .table import OPENING, RULES, WATCHERS, Loaded, Round, codes, order, position


def test_r1_the_game_opens_with_eight_tribes_and_two_cells_beside_the_players():
    assert list(OPENING.tribes) == ["dog", "ape", "cat", "rat", "rabbit", "reptile", "bear", "badger"]
    assert [t.population for t in OPENING.tribes.values()] == [200, 180, 100, 220, 300, 160, 80, 100]
    assert [t.insurgency for t in OPENING.tribes.values()] == [5, 45, 10, 25, 65, 25, 10, 25]
    assert OPENING.cells == {"players": None, "reptile-1": "reptile", "badger-1": "badger"}


def test_r2_a_tribe_supports_a_cell_for_each_full_fifty():
    assert [RULES.cell_limit(n) for n in (0, 49, 50, 99, 100, 300)] == [0, 0, 1, 1, 2, 6]


def test_r2_a_tribe_over_its_limit_keeps_its_cells_and_gains_none():
    shrunk = position(population={"bear": 60}, cells=["bear-1", "bear-2"])
    played = Round(order("recruitment", "bear", "bear-1"), at=shrunk, dice={"a/success": 6})
    assert played.after.cells == shrunk.cells


def test_r2_a_gone_tribe_has_no_unrest_and_neither_side_can_target_it():
    gone = position(population={"bear": 0})
    assert {roll.tribe for roll in roll_unrest(RULES, gone, Loaded())} == set(gone.tribes) - {"bear"}
    assert codes(review_plan(RULES, gone, [order("purge", "bear")])) == ["tribe-gone"]
    patrol = [WatcherOrder("patrol", "bear")]
    assert codes(review_watcher_plan(RULES, WATCHERS, gone, 100, patrol)) == ["tribe-gone"]


def test_r2_the_cells_of_a_gone_tribe_work_on_from_their_old_home():
    played = Round(order("purge", "bear"), at=position(population={"reptile": 0}))
    assert played.rolled["a/danger/reptile-1"] == 2
    assert "reptile-1" in played.after.cells


@pytest.mark.parametrize(
    ("lowest", "highest", "dice"), [(0, 20, -2), (21, 40, -1), (41, 60, 0), (61, 80, 1), (81, 100, 2)]
)
def test_r3_the_band_of_the_target_changes_the_pool(lowest, highest, dice):
    for value in (lowest, highest):
        assert odds(RULES, position(insurgency={"dog": value}), order("purge", "dog")).pool.dice == 8 + dice


def test_r4_capacity_stays_between_nothing_and_full():
    assert WATCHERS.full_capacity == 100
    assert Round(capacity=99, watch={"dog": "repairs"}).capacity == 100
    assert Round(order("assault", "ape"), capacity=4, dice={"a/success": 6}).capacity == 0


def test_r5_the_players_cell_rolls_no_danger_and_counts_against_nobody():
    played = Round(order("assault", "ape", "players"), watch={"ape": "patrol"})
    assert played.rolled == {"a/success": 2}
    assert cell_counts(RULES, played.after) == {"reptile": 1, "badger": 1}


def test_r6_unrest_adds_a_die_to_each_tribe_up_to_a_hundred():
    before = position(insurgency={"rabbit": 98})
    after = apply_unrest(before, roll_unrest(RULES, before, Loaded({"unrest/dog": [6]})))
    assert [t.insurgency for t in after.tribes.values()] == [11, 48, 13, 28, 100, 28, 13, 28]


def test_r7_a_cell_joins_one_operation_and_only_once():
    twice = [order("purge", "ape"), order("purge", "rat", id="b")]
    assert codes(review_plan(RULES, OPENING, twice)) == [None, "cell-busy"]
    assert codes(review_plan(RULES, OPENING, [order("purge", "ape", "players", "players")])) == ["cell-busy"]


def test_r7_operations_may_share_a_habitat_and_cells_may_stay_idle():
    plan = [order("purge", "ape"), order("purge", "ape", "badger-1", id="b")]
    assert codes(review_plan(RULES, OPENING, plan)) == [None, None]
    assert Round().after == OPENING


def test_r7_an_illegal_order_holds_nothing_back_from_the_others():
    plan = [
        order("disinformation", "ape", "reptile-1", "dog-1"),
        order("picnic", "ape", id="b"),
        order("purge", "deer", id="c"),
        order("disinformation", "ape", id="d"),
    ]
    refused = ["unknown-cell", "unknown-operation", "unknown-habitat", None]
    assert codes(review_plan(RULES, OPENING, plan)) == refused


@pytest.mark.parametrize(("verdict", "insurgency"), [("success", 48), ("failure", 45)])
def test_r8_the_gm_decides_the_players_mission_without_success_dice(verdict, insurgency):
    played = Round(order("spreading-the-word", "ape", "players"), verdict=verdict)
    assert "a/success" not in played.rolled
    assert played.tribes["ape"].insurgency == insurgency


def test_r8_the_gms_verdict_touches_no_other_operation():
    played = Round(order("purge", "ape", "players"), order("purge", "rat", id="b"), verdict="success")
    assert [outcome.success for outcome in played.execution.outcomes] == [True, False]


def test_r8_the_mission_stays_open_until_the_gm_decides_or_has_it_rolled():
    execution = execute(DEFAULT_RULESET, OPENING, [order("purge", "ape", "players")], [], Loaded())
    with pytest.raises(ValueError, match="no outcome yet"):
        keep_records(DEFAULT_RULESET, OPENING, 100, execution)
    rolled = decide_mission(DEFAULT_RULESET, execution, "roll", Loaded({"a/success": 6}))
    assert (rolled.success, rolled.played, len(rolled.faces)) == (True, False, 8)
    assert execution.with_outcome(rolled).open_mission is None


def test_r8_every_roll_uses_the_values_of_planning():
    played = Round(
        order("demonstration", "ape"),
        order("demonstration", "ape", "badger-1", id="b"),
        at=position(insurgency={"ape": 60}),
        dice={"a/success": 6},
    )
    assert played.rolled["b/success"] == 8


def test_r9_changes_are_summed_and_then_clamped_once():
    played = Round(
        order("demonstration", "ape"),
        at=position(insurgency={"ape": 99}),
        watch={"ape": "handouts"},
        dice={"a/success": 6, "a/insurgency": [2, 2], "watchers/ape/insurgency": [4]},
    )
    assert played.tribes["ape"].insurgency == 99


def test_r9_a_fallen_cell_makes_room_for_a_recruit_who_gets_a_new_key():
    played = Round(
        order("recruitment", "reptile"),
        at=position(population={"reptile": 50}),
        dice={"a/success": 6, "a/danger/reptile-1": 1},
    )
    assert list(played.after.cells) == ["players", "badger-1", "reptile-2"]


def test_a_refusal_survives_the_trip_between_processes():
    refusal = pickle.loads(pickle.dumps(Refusal("cell-busy", cell="dog-1")))
    assert (refusal.code, refusal.about) == ("cell-busy", {"cell": "dog-1"})
