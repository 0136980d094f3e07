"""Resistance operations (R10 to R15)."""

from fractions import Fraction
from itertools import product

import pytest

from insurgency.rules import DEFAULT_RULESET, ScriptedDice, execute, odds, review_plan
from insurgency.rules.ruleset import MAX_CELLS

from .table import OPENING, RULES, Round, codes, order, position

# Success dice, danger dice, then the dice for Insurgency, Population and Capacity.
OPERATIONS = {
    "spreading-the-word": (10, 0, 1, 0, 0),
    "demonstration": (8, 2, 2, 0, 0),
    "purge": (8, 1, 1, -1, -1),
    "recruitment": (6, 1, 0, 0, 0),
    "disinformation": (10, 0, 0, 0, 0),
    "reconnaissance": (8, 0, 0, 0, 0),
    "pinpoint-attack": (6, 1, 1, 0, -1),
    "sabotage": (4, 2, 1, 0, -2),
    "assault": (2, 3, 1, 0, -3),
}
AT_HOME = position(cells=["ape-1"])


@pytest.mark.parametrize("type", sorted({*OPERATIONS, *RULES.repertoire}))
def test_r10_each_operation_has_its_dice_and_its_effect(type):
    success, danger, insurgency, population, capacity = OPERATIONS[type]
    played = Round(order(type, "ape", "ape-1"), at=AT_HOME, dice={"a/success": 6})
    assert (played.rolled["a/success"], played.rolled.get("a/danger/ape-1", 0)) == (success, danger)
    assert played.tribes["ape"].insurgency == 45 + 3 * insurgency
    assert played.tribes["ape"].population == 180 + 3 * population
    assert played.capacity == 100 + 3 * capacity
    assert ("ape-2" in played.after.cells) == (type == "recruitment")
    assert played.after.disinformation == (type == "disinformation")
    assert played.after.scouted == (("ape",) if type == "reconnaissance" else ())


@pytest.mark.parametrize("type", OPERATIONS)
def test_r10_a_failed_operation_has_no_effect(type):
    played = Round(order(type, "ape", "ape-1"), at=AT_HOME, dice={"a/success": 5})
    assert (played.after, played.capacity) == (AT_HOME, 100)


def test_r10_there_is_one_disinformation_a_round():
    plan = [order("disinformation", "ape"), order("disinformation", "rat", "players", id="b")]
    assert codes(review_plan(RULES, OPENING, plan)) == [None, "once-a-round"]


def test_r11_the_pool_adds_up_from_all_its_terms():
    played = Round(
        order("sabotage", "rabbit", "players", "reptile-1", "badger-1", disinformation=True),
        at=position(scouted=("rabbit",), disinformation=True),
        watch={"rabbit": "drone-watch"},
    )
    assert played.rolled["a/success"] == 4 + 1 + 2 * 2 + 4 + 2 - 2


def test_r11_further_sixes_add_nothing():
    one, all = (Round(order("assault", "ape"), dice={"a/success": faces}) for faces in ([2, 6], [6, 6]))
    assert one.records == all.records
    assert one.capacity == 91


@pytest.mark.parametrize("watch", [{}, {"dog": "drone-watch"}])
def test_r11_an_empty_pool_fails_unrolled_and_danger_is_rolled_all_the_same(watch):
    played = Round(order("assault", "dog"), watch=watch)
    assert played.rolled == {"a/danger/reptile-1": 5}
    assert played.outcomes["a"].success is False


def test_r12_any_one_destroys_the_cell_and_the_operation_keeps_its_effect():
    played = Round(order("sabotage", "reptile"), dice={"a/success": 6, "a/danger/reptile-1": [6, 1]})
    assert (played.lost, played.capacity) == (("reptile-1",), 94)
    assert "reptile-1" not in played.after.cells


def test_r12_each_joint_cell_rolls_its_own_danger_by_its_own_distance():
    cells = ["ape-1", "dog-1", "bear-1"]
    played = Round(order("purge", "ape", *cells), at=position(cells=cells), dice={"a/danger/dog-1": 1})
    assert [played.rolled[f"a/danger/{cell}"] for cell in cells] == [1, 2, 3]
    assert played.lost == ("dog-1",)


def test_r13_the_habitats_form_a_ring():
    for (i, home), (j, target) in product(enumerate(OPENING.tribes), repeat=2):
        steps = min((i - j) % 8, (j - i) % 8)
        assert RULES.distance_danger(home, target) == min(steps, 2)


def test_r14_reconnaissance_helps_every_operation_there_does_not_stack_and_lapses():
    scouts = [order("reconnaissance", "ape"), order("reconnaissance", "ape", "badger-1", id="b")]
    first = Round(*scouts, dice={"a/success": 6, "b/success": 6})
    assert first.rolled["b/success"] == 8
    second = Round(
        order("assault", "ape"),
        order("assault", "ape", "badger-1", id="b"),
        order("assault", "rabbit", "players", id="c"),
        at=first.after,
    )
    assert [second.rolled[f"{id}/success"] for id in "abc"] == [6, 6, 3]
    assert second.after.scouted == ()


def test_r14_disinformation_helps_the_one_operation_that_claims_it():
    earned = position(disinformation=True)
    claim = order("assault", "ape", disinformation=True)
    played = Round(claim, order("assault", "ape", "badger-1", id="b"), at=earned)
    assert [played.rolled[f"{id}/success"] for id in "ab"] == [4, 2]
    again = order("assault", "ape", "badger-1", id="b", disinformation=True)
    assert codes(review_plan(RULES, earned, [claim, again])) == [None, "no-bonus"]
    assert codes(review_plan(RULES, OPENING, [claim])) == ["no-bonus"]


def test_r14_disinformation_lapses_even_if_unused():
    assert not Round(at=position(disinformation=True)).after.disinformation


def test_r15_a_recruit_belongs_to_the_target_and_needs_room_at_record_keeping():
    plan = [order("recruitment", "bear"), order("recruitment", "bear", "badger-1", id="b")]
    played = Round(*plan, dice={"a/success": 6, "b/success": 6})
    assert [(r.order, r.cell) for r in played.records.recruits] == [("a", "bear-1"), ("b", None)]
    assert played.after.cells["bear-1"] == "bear"


def test_r15_a_recruit_is_out_of_reach_of_the_rounds_raid():
    played = Round(order("recruitment", "bear"), watch={"bear": "raid"}, dice={"a/success": 6})
    assert "bear-1" in played.after.cells
    assert "watchers/bear/danger/bear-1" not in played.rolled


@pytest.mark.parametrize("cells", [MAX_CELLS - 1, MAX_CELLS])
def test_recruiting_stops_at_the_most_cells_that_a_campaign_holds(cells):
    crowded = position(cells=[f"dog-{n}" for n in range(cells)])
    played = Round(order("recruitment", "ape", "players"), at=crowded, verdict="success")
    assert cell_total(played.after) == MAX_CELLS


def cell_total(at):
    return sum(home is not None for home in at.cells.values())


@pytest.mark.parametrize("habitat", ["dog", "reptile", "ape", "rabbit"])
def test_the_odds_are_those_of_playing_out_every_throw(habitat):
    assault = order("assault", habitat)
    chances = odds(RULES, OPENING, assault)

    def share(label, count, happened):
        quiet = {
            "a/success": [2] * chances.pool.dice,
            "a/danger/reptile-1": [2] * chances.dangers[0].dice,
            "a/capacity": [2, 2, 2],
            "a/insurgency": [2],
        }
        throws = (ScriptedDice(quiet | {label: faces}) for faces in product(range(1, 7), repeat=count))
        outcomes = [execute(DEFAULT_RULESET, OPENING, [assault], [], dice).outcomes[0] for dice in throws]
        return Fraction(sum(map(happened, outcomes)), len(outcomes))

    assert chances.success == share("a/success", chances.pool.dice, lambda o: o.success)
    lost = share("a/danger/reptile-1", chances.dangers[0].dice, lambda o: bool(o.lost))
    assert chances.loss == {"reptile-1": lost}
