"""What both sides know of the rounds that are over. No open plan is ever part of it."""

from collections.abc import Iterable

from insurgency.rules import Course, Ending, Order, Position, Rules, targets
from insurgency.rules.ruleset import EndingKey, Frozen

ROUNDS_REMEMBERED = 4
# With no time limit in sight, both sides plan as if this many rounds were always to come.
OPEN_HORIZON = 4


class Past(Frozen, frozen=True):
    course: Course = Course()
    # These are the Resistance's sealed plans, the latest first.
    plans: tuple[tuple[Order, ...], ...] = ()

    def after(self, plan: Iterable[Order], position: Position) -> "Past":
        return Past(self.course.after(position), (tuple(plan), *self.plans)[:ROUNDS_REMEMBERED])

    def rounds_to_come(self, endings: Iterable[Ending]) -> int:
        """Counts the rounds after the one being planned. With no time limit ahead, it is `OPEN_HORIZON`."""
        last = limit_of(endings, "time")
        played = self.course.rounds_played
        return last - played - 1 if last and played < last else OPEN_HORIZON


NO_PAST = Past()


def limit_of(endings: Iterable[Ending], key: EndingKey) -> int | None:
    return next((ending.limit for ending in endings if ending.key == key), None)


def nearest_to_revolt(rules: Rules, position: Position) -> list[str]:
    return sorted(targets(rules, position), key=lambda key: -position.tribes[key].insurgency)
