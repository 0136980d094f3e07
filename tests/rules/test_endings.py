import pytest
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, Course, Ending, Ruleset, finish_of, opening_position

OPENING = opening_position(DEFAULT_RULESET.rules)
ALONE = replace(OPENING, cells={"players": None})


def ending(*public, secret=()):
    rules, watchers = DEFAULT_RULESET.rules, DEFAULT_RULESET.watchers
    return Ruleset(replace(rules, endings=public), replace(watchers, endings=secret))


def valley(**changes):
    return replace(OPENING, tribes={k: replace(t, **changes.get(k, {})) for k, t in OPENING.tribes.items()})


def test_the_default_rules_end_only_when_the_watchers_break():
    assert finish_of(DEFAULT_RULESET, ALONE, 1, Course(500, 500)) is None
    assert finish_of(DEFAULT_RULESET, OPENING, 0, Course()) == "broken"


@pytest.mark.parametrize(
    ("cat", "finish"),
    [
        ({"insurgency": 81}, "uprising"),
        ({"insurgency": 80}, None),
        ({"insurgency": 99, "population": 0}, None),
    ],
)
def test_an_uprising_takes_so_many_living_tribes_in_the_highest_band(cat, finish):
    position = valley(dog={"insurgency": 100}, cat=cat)
    assert finish_of(ending(Ending("uprising", 2)), position, 50, Course()) == finish


@pytest.mark.parametrize(("played", "finish"), [(11, None), (12, "time")])
def test_time_runs_out_once_the_last_round_is_played(played, finish):
    assert finish_of(ending(Ending("time", 12)), OPENING, 50, Course(played)) == finish


@pytest.mark.parametrize(("dogs", "finish"), [(60, None), (59, "population")])
def test_the_valley_is_lost_below_the_limit_not_at_it(dogs, finish):
    position = valley(dog={"population": dogs})
    assert finish_of(ending(secret=(Ending("population", 1200),)), position, 50, Course()) == finish


def test_rounds_without_cells_count_only_in_a_row():
    ruleset, course = ending(Ending("no-cells", 2)), Course().after(ALONE).after(OPENING).after(ALONE)
    assert finish_of(ruleset, ALONE, 50, course) is None
    assert finish_of(ruleset, ALONE, 50, course.after(ALONE)) == "no-cells"


def test_a_win_in_the_last_round_is_a_win():
    ruleset = ending(Ending("time", 3), Ending("uprising", 1))
    assert finish_of(ruleset, valley(dog={"insurgency": 90}), 50, Course(3)) == "uprising"
    assert finish_of(ruleset, OPENING, 0, Course(3)) == "broken"
