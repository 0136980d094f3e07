from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, TribeState, found_cell, opening_position
from insurgency.rules.editions import take_up


def test_a_new_opening_value_leaves_the_tribes_corrected_values_alone():
    rules = DEFAULT_RULESET.rules
    habitats = tuple(replace(h, population=250) if h.key == "dog" else h for h in rules.habitats)
    edited = replace(DEFAULT_RULESET, rules=replace(rules, habitats=habitats))
    opening = opening_position(rules)
    corrected, cell = found_cell(
        replace(opening, tribes=opening.tribes | {"dog": TribeState(200, 50)}), "dog"
    )
    position, _capacity = take_up(DEFAULT_RULESET, edited, corrected, 100, unplayed=True)
    assert (position.tribes["dog"], position.cells[cell]) == (TribeState(250, 50, 1), "dog")
