"""Watcher operations (R16, R17) and what the players learn of them (R18)."""

import msgspec
import pytest

from insurgency.rules import (
    DEFAULT_RULESET,
    Effect,
    Roll,
    Squads,
    WatcherOperationType,
    WatcherOrder,
    report_operation,
    report_watchers,
    review_watcher_plan,
    roll_unrest,
    squads_left,
)

from .table import OPENING, RULES, WATCHERS, Loaded, Round, codes, order, position, watcher_house

# Ground, aerial, whether seen, then the dice for Insurgency, Population and Capacity.
OPERATIONS = {
    "patrol": (2, 0, False, 0, 0, 0),
    "drone-watch": (0, 2, False, 0, 0, 0),
    "informers": (1, 0, False, 0, 0, 0),
    "fortify": (2, 0, False, 0, 0, 0),
    "repairs": (3, 0, False, 0, 0, 1),
    "handouts": (1, 1, True, -1, 0, 0),
    "abductions": (2, 1, True, -2, -2, 0),
    "raid": (3, 2, True, 1, 0, 0),
    "abandon-checkpoint": (0, 0, True, 0, 0, 1),
}


def review(*orders, at=OPENING, capacity=100):
    return codes(review_watcher_plan(RULES, WATCHERS, at, capacity, [WatcherOrder(*o) for o in orders]))


def told(played, ruleset=DEFAULT_RULESET):
    """Everything that the players get of a round, as bytes."""
    operations = [report_operation(ruleset.rules, outcome) for outcome in played.execution.outcomes]
    watchers = [report_watchers(ruleset.watchers, outcome) for outcome in played.execution.watchers]
    return msgspec.json.encode([operations, list(filter(None, watchers)), played.after])


@pytest.mark.parametrize(
    ("capacity", "ground", "aerial"),
    [
        (0, 0, 0),
        (1, 1, 0),
        (20, 1, 0),
        (21, 2, 0),
        (25, 2, 1),
        (49, 3, 1),
        (50, 3, 2),
        (99, 5, 3),
        (100, 5, 4),
    ],
)
def test_r16_ground_squads_round_up_and_aerial_squads_down(capacity, ground, aerial):
    assert WATCHERS.squads(capacity) == Squads(ground, aerial)


def test_r16_the_gm_may_use_every_squad_and_no_more():
    plan = [("raid", "dog"), ("patrol", "ape"), ("drone-watch", "cat")]
    assert review(*plan, ("informers", "rat")) == [None, None, None, "too-few-squads"]
    assert squads_left(WATCHERS, 100, [WatcherOrder(*o) for o in plan]) == Squads(0, 0)


def test_r16_a_habitat_takes_one_watcher_operation():
    assert review(("patrol", "dog"), ("informers", "dog")) == [None, "habitat-taken"]


@pytest.mark.parametrize("type", sorted({*OPERATIONS, *WATCHERS.repertoire}))
def test_r17_each_watcher_operation_has_its_cost_and_its_effect(type):
    ground, aerial, seen, insurgency, population, capacity = OPERATIONS[type]
    played = Round(watch={"ape": type}, capacity=80)
    assert WATCHERS.repertoire[type].cost == Squads(ground, aerial)
    assert played.tribes["ape"].insurgency == 45 + 3 * insurgency
    assert played.tribes["ape"].population == 180 + 3 * population
    assert played.capacity == 80 + 3 * capacity
    assert (report_watchers(WATCHERS, played.execution.watchers[0]) is not None) == seen


def test_r17_a_patrol_endangers_every_operation_in_its_habitat_alone():
    cells = ["ape-1", "ape-2", "cat-1"]
    plan = [order("reconnaissance", cell[:3], cell, id=cell) for cell in cells]
    played = Round(*plan, at=position(cells=cells), watch={"ape": "patrol"})
    assert [played.rolled.get(f"{cell}/danger/{cell}") for cell in cells] == [1, 1, None]


@pytest.mark.parametrize(("type", "insurgency", "capacity"), [("informers", 47, 94), ("fortify", 51, 98)])
def test_r17_halving_rounds_down_operation_by_operation_the_mission_too(type, insurgency, capacity):
    plan = [order("purge", "ape"), order("purge", "ape", "players", id="b")]
    played = Round(*plan, watch={"ape": type}, dice={"a/success": 6}, verdict="success")
    ape = played.tribes["ape"]
    assert (ape.insurgency, ape.population, played.capacity) == (insurgency, 174, capacity)


def test_r17_a_raid_reaches_the_cells_of_that_home_wherever_they_work_and_no_visitor():
    played = Round(
        order("purge", "dog"),
        order("purge", "reptile", "badger-1", id="b"),
        watch={"reptile": "raid"},
        dice={"watchers/reptile/danger/reptile-1": [1], "watchers/reptile/danger/badger-1": [1]},
    )
    assert played.lost == ("reptile-1",)


def test_r17_an_abandoned_checkpoint_doubles_unrest_for_good_and_goes_only_once():
    later = Round(at=Round(watch={"cat": "abandon-checkpoint"}).after).after
    dice = Loaded()
    roll_unrest(RULES, later, dice)
    assert (dice.asked["unrest/cat"], dice.asked["unrest/dog"]) == (2, 1)
    assert review(("abandon-checkpoint", "cat"), at=later) == ["checkpoint-gone"]


def test_r18_capacity_and_its_dice_leave_no_trace_but_that_the_watchers_were_hurt():
    def twin(capacity, face, **watch):
        dice = {"a/success": 6, "a/capacity": face, "watchers/cat/capacity": face}
        watch |= {"cat": "abandon-checkpoint"}
        return Round(order("pinpoint-attack", "ape"), watch=watch, capacity=capacity, dice=dice)

    # The fortification halves the 1 to nothing.
    assert told(twin(100, 6)) == told(twin(90, 1, ape="fortify", dog="repairs"))
    assert report_operation(RULES, twin(90, 1, ape="fortify").outcomes["a"]).hurt_watchers


@pytest.mark.parametrize(
    ("plan", "type", "verdict"),
    [
        (order("purge", "ape"), "patrol", "roll"),
        (order("purge", "dog", "players"), "patrol", "success"),
        (order("purge", "dog", "players"), "drone-watch", "success"),
        (order("assault", "dog"), "drone-watch", "roll"),
        (order("purge", "dog"), "informers", "roll"),
        (order("recruitment", "dog", "players"), "informers", "success"),
    ],
    ids=["elsewhere", "no danger dice", "played out", "empty pool", "failed", "no Insurgency gained"],
)
def test_r18_a_modifier_that_touched_nothing_is_not_told(plan, type, verdict):
    assert told(Round(plan, verdict=verdict)) == told(Round(plan, watch={"dog": type}, verdict=verdict))


@pytest.mark.parametrize("type", ["patrol", "drone-watch", "informers"])
def test_r18_a_modifier_that_touched_them_is_told_without_its_name(type):
    played = Round(order("purge", "ape"), watch={"ape": type}, dice={"a/success": 6})
    report = report_operation(RULES, played.outcomes["a"])
    assert report.pool.watchers == (-2 if type == "drone-watch" else 0)
    assert report.dangers[0].danger.watchers == (1 if type == "patrol" else 0)
    assert report.effects[0].halved == (type == "informers")
    assert type.removesuffix("-watch").encode() not in told(played).lower()


def test_r18_a_gms_own_hidden_operation_is_felt_only_if_it_changed_something():
    rumours = WatcherOperationType("rumours", "Rumours", "", Squads(), (Effect("insurgency", Roll(1, -3)),))
    ruleset = watcher_house(operations=(rumours,))

    def report(face):
        played = Round(watch={"ape": "rumours"}, ruleset=ruleset, dice={"watchers/ape/insurgency": face})
        return report_watchers(ruleset.watchers, played.execution.watchers[0])

    assert report(3) is None
    assert (report(1).name, report(1).effects[0].change) == (None, -2)
