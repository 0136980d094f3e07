"""Whether a condition holds. Endings and key events are both written as conditions."""

from collections.abc import Iterable

from .position import Position, cell_counts, in_revolt, targets, valley_population
from .ruleset import Clause, Frozen, Rules


class Facts(Frozen, frozen=True):
    """All that a condition can ask about. Public endings never ask about Capacity, so it can be left out."""

    rules: Rules
    position: Position
    # This is the round that is being played or, for an ending, the one that has just been played.
    round: int
    rounds_alone: int = 0
    capacity: int = 0
    full_capacity: int = 1


def measured(clause: Clause, facts: Facts) -> float | None:
    """Returns the number that a clause compares with its value, or None if no tribe is there to measure."""
    rules, position = facts.rules, facts.position
    match clause.measure:
        case "round":
            return facts.round
        case "in-revolt":
            return len(in_revolt(rules, position))
        case "population":
            return valley_population(rules, position)
        case "rounds-alone":
            return facts.rounds_alone
        case "capacity":
            return facts.capacity
        case "capacity-share":
            return 100 * facts.capacity / facts.full_capacity
        case "all-cells":
            return cell_counts(rules, position).total()
        case "any-insurgency" | "every-insurgency":
            # The tribe that meets the bound best decides "any". The one that meets it worst decides "every".
            highest_counts = (clause.measure == "any-insurgency") == (clause.comparison == "at-least")
            moods = (position.tribes[key].insurgency for key in targets(rules, position))
            return max(moods, default=None) if highest_counts else min(moods, default=None)
    if clause.tribe is None or clause.tribe not in rules.valley:
        return None
    if clause.measure == "cells":
        return cell_counts(rules, position)[clause.tribe]
    return position.tribes[clause.tribe].insurgency


def _meets(clause: Clause, number: float | None) -> bool:
    if number is None:
        return False
    return number >= clause.value if clause.comparison == "at-least" else number <= clause.value


def holds(condition: Iterable[Clause], facts: Facts) -> bool:
    for clause in condition:  # noqa: SIM110 (Forecasts ask this every round, and a generator is slower.)
        if not _meets(clause, measured(clause, facts)):
            return False
    return True


def matched(condition: Iterable[Clause], facts: Facts) -> tuple[str, ...]:
    """Lists the living tribes that make a clause about the Insurgency of any tribe true."""
    tribes = (
        key
        for clause in condition
        if clause.measure == "any-insurgency"
        for key in targets(facts.rules, facts.position)
        if _meets(clause, facts.position.tribes[key].insurgency)
    )
    return tuple(dict.fromkeys(tribes))
