import pytest
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, Ruleset, SquadRow, Squads
from insurgency.rules.checks import problems

RULES, WATCHERS = DEFAULT_RULESET.rules, DEFAULT_RULESET.watchers
DOG, *OTHERS = RULES.habitats


def test_the_default_ruleset_has_no_problem():
    assert problems(DEFAULT_RULESET) == []


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"habitats": (DOG, DOG, *OTHERS)}, "“dog” is used twice"),
        ({"habitats": (replace(DOG, neighbours=("elk",)), *OTHERS)}, "neighbour “elk”"),
        ({"habitats": (replace(DOG, neighbours=("dog",)), *OTHERS)}, "its own neighbour"),
        ({"habitats": (replace(DOG, cells=499), *OTHERS)}, "501 cells"),
        ({"habitats": tuple(replace(h, left_out=True) for h in RULES.habitats)}, "one tribe"),
        ({"players_home": "elk"}, "“elk”, is not a habitat"),
        ({"bands": RULES.bands[1:]}, "start at Insurgency 0"),
        ({"bands": (*RULES.bands, RULES.bands[1])}, "Two moods start at Insurgency 21"),
        ({"operations": (*RULES.operations, RULES.operations[2])}, "“purge” is used twice"),
        ({"operations": (replace(RULES.operations[0], retired=True),)}, "one operation"),
        ({"squad_table": (SquadRow(5, Squads()),) * 2}, "start at Capacity 5"),
    ],
)
def test_parts_that_do_not_fit_are_named(change, words):
    if "squad_table" in change:
        ruleset = Ruleset(RULES, replace(WATCHERS, **change))
    else:
        ruleset = Ruleset(replace(RULES, **change), WATCHERS)
    (problem,) = problems(ruleset)
    assert words in str(problem)
