"""A played mission can be a success at a cost or a triumph. Both are a success, and something more."""

import msgspec
import pytest

from insurgency.rules import DEFAULT_RULESET, Grading, Roll, Ruleset, report_operation
from insurgency.rules.dice import is_secret
from insurgency.rules.execution import is_graded

from .table import RULES, Round, house, order

ALONE = order("spreading-the-word", "ape", "players")
HELPED = order("sabotage", "ape", "badger-1", "players", "reptile-1")


def extra_dice(played):
    return {label: count for label, count in played.rolled.items() if is_graded(label)}


@pytest.mark.parametrize(
    ("verdict", "values"),
    [
        ("failure", (45, 180, 100)),
        ("costly", (48, 174, 100)),
        ("success", (48, 180, 100)),
        ("triumph", (51, 180, 97)),
    ],
)
def test_each_outcome_has_its_effects(verdict, values):
    played = Round(ALONE, verdict=verdict)
    assert (played.tribes["ape"].insurgency, played.tribes["ape"].population, played.capacity) == values


@pytest.mark.parametrize("grade", ["costly", "triumph"])
def test_a_grade_recruits_and_scouts_as_a_success_does(grade):
    assert Round(order("recruitment", "ape", "players"), verdict=grade).records.recruits[0].cell == "ape-1"
    assert Round(order("reconnaissance", "ape", "players"), verdict=grade).after.scouted == ("ape",)


def test_the_cost_endangers_each_helper_that_is_left():
    dice = {"a/danger/badger-1": 1, "a/grade/danger/reptile-1": 1}
    played = Round(HELPED, verdict="costly", dice=dice)
    assert extra_dice(played) == {"a/grade/danger/reptile-1": 1, "a/grade/population": 2}
    assert played.outcomes["a"].lost == list(played.lost) == ["badger-1", "reptile-1"]


def test_helpers_who_share_their_danger_share_the_cost():
    played = Round(HELPED, verdict="costly", ruleset=house(shared_danger=True), dice={"a/grade/danger": 1})
    assert played.lost == ("badger-1", "reptile-1")


def test_the_house_says_what_a_grade_does():
    ruleset = house(costly=Grading(insurgency=Roll(0, -2), capacity=Roll(1)), triumph=Grading())
    costly = Round(ALONE, verdict="costly", ruleset=ruleset, capacity=50)
    assert (costly.tribes["ape"].insurgency, costly.tribes["ape"].population, costly.capacity) == (
        46,
        180,
        53,
    )
    assert (
        Round(HELPED, verdict="triumph", ruleset=ruleset).records == Round(HELPED, verdict="success").records
    )


def test_the_watchers_halve_what_a_triumph_adds():
    assert Round(ALONE, verdict="triumph", watch={"ape": "informers"}).tribes["ape"].insurgency == 47
    assert Round(ALONE, verdict="triumph", watch={"ape": "fortify"}).capacity == 99


def test_a_triumph_tells_that_the_watchers_were_hurt_and_never_by_how_much():
    rounds = [
        Round(ALONE, verdict="triumph", dice={"a/grade/capacity": face}, watch=watch)
        for face, watch in ((6, {}), (1, {"ape": "fortify"}))
    ]
    first, second = (report_operation(RULES, each.outcomes["a"]) for each in rounds)
    assert first == second and first.hurt_watchers and first.grade == "triumph"
    assert is_secret("a/grade/capacity")


def test_a_ruleset_that_names_no_grades_has_the_house_defaults():
    stored = msgspec.to_builtins(DEFAULT_RULESET)
    del stored["rules"]["costly"], stored["rules"]["triumph"]
    assert msgspec.convert(stored, Ruleset) == DEFAULT_RULESET
