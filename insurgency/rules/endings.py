"""How a game ends. Endings are looked for once a round, after record-keeping."""

from typing import Literal

from .conditions import Facts, holds
from .position import Position
from .ruleset import EndingKey, Frozen, Ruleset

Finish = Literal["broken"] | EndingKey
# If two endings are reached together, the one listed first counts. So a win in the last round is a win.
FINISHES: tuple[Finish, ...] = (
    "broken",
    "uprising",
    "own-victory",
    "population",
    "no-cells",
    "own-defeat",
    "time",
)
WON_BY_THE_RESISTANCE: frozenset[Finish] = frozenset({"broken", "uprising", "own-victory"})


class Course(Frozen, frozen=True):
    """What endings need to know of the past, all of it public."""

    rounds_played: int = 0
    # This counts the latest rounds in a row that ended with no cell but the players' own.
    rounds_alone: int = 0

    def after(self, position: Position) -> "Course":
        """Returns the course after one more round, which ended in this position."""
        return Course(self.rounds_played + 1, 0 if any(position.cells.values()) else self.rounds_alone + 1)


def facts_of(ruleset: Ruleset, position: Position, capacity: int, course: Course) -> Facts:
    """Gathers the facts by which endings are judged, after the last round of this course."""
    full = ruleset.watchers.full_capacity
    return Facts(ruleset.rules, position, course.rounds_played, course.rounds_alone, capacity, full)


def finish_of(ruleset: Ruleset, position: Position, capacity: int, course: Course) -> Finish | None:
    if not capacity:
        return "broken"
    facts = facts_of(ruleset, position, capacity, course)
    reached = [ending.key for ending in ruleset.endings if holds(ending.clauses, facts)]
    return min(reached, key=FINISHES.index) if reached else None
