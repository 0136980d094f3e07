"""How a game ends. Endings are looked for once a round, after record-keeping."""

from typing import Literal

from .position import Position, targets
from .ruleset import Ending, EndingKey, Frozen, Rules, Ruleset

Finish = Literal["broken"] | EndingKey
# Of two that are reached together the earlier counts, so a win in the last round is a win.
FINISHES: tuple[Finish, ...] = ("broken", "uprising", "population", "no-cells", "time")
WON_BY_THE_RESISTANCE: frozenset[Finish] = frozenset({"broken", "uprising"})


class Course(Frozen, frozen=True):
    """What endings need to know of the past, all of it public."""

    rounds_played: int = 0
    # The latest rounds in a row that ended with no cell but the players' own.
    rounds_alone: int = 0

    def after(self, position: Position) -> "Course":
        """One round on, which left this position."""
        return Course(self.rounds_played + 1, 0 if any(position.cells.values()) else self.rounds_alone + 1)


def in_revolt(rules: Rules, position: Position) -> list[str]:
    return [key for key in targets(rules, position) if position.tribes[key].insurgency >= rules.revolt.lowest]


def valley_population(rules: Rules, position: Position) -> int:
    return sum(position.tribes[key].population for key in rules.valley)


def gauge(rules: Rules, ending: Ending, position: Position, course: Course) -> int:
    """Where the number stands that this ending sets a limit to."""
    match ending.key:
        case "uprising":
            return len(in_revolt(rules, position))
        case "population":
            return valley_population(rules, position)
        case "no-cells":
            return course.rounds_alone
        case "time":
            return course.rounds_played


def is_reached(rules: Rules, ending: Ending, position: Position, course: Course) -> bool:
    value = gauge(rules, ending, position, course)
    return value < ending.limit if ending.key == "population" else value >= ending.limit


def finish_of(ruleset: Ruleset, position: Position, capacity: int, course: Course) -> Finish | None:
    if not capacity:
        return "broken"
    reached = {e.key for e in ruleset.endings if is_reached(ruleset.rules, e, position, course)}
    return next((finish for finish in FINISHES if finish in reached), None)
