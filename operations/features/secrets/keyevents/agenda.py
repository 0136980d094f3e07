"""Where each key event stands, worked out from the log in one query."""

from dataclasses import dataclass
from typing import Literal

from insurgency.rules.conditions import Facts
from operations.events.happening import decode
from operations.state.scene import WatcherSide
from operations.state.situation import Situation

from . import happenings as h
from .definition import KeyEvent

State = Literal["due", "postponed", "waiting", "fired", "dropped", "deleted"]

_STEPS: dict[str, State] = {
    h.KeyEventCameTrue.kind: "due",
    h.KeyEventPostponed.kind: "postponed",
    h.KeyEventPutBack.kind: "waiting",
    h.KeyEventFiredForGm.kind: "fired",
    h.KeyEventDropped.kind: "dropped",
    h.KeyEventDeleted.kind: "deleted",
}


@dataclass
class Item:
    number: int
    event: KeyEvent
    state: State = "waiting"
    # `round` is the one in which it reached its state, or in which a postponed key event comes back.
    round: int = 0
    matched: tuple[str, ...] = ()

    @property
    def undecided(self) -> bool:
        return self.state in ("due", "postponed")

    @property
    def unfired(self) -> bool:
        """An unfired key event came true, and has changed nothing."""
        return self.undecided or self.state == "dropped"


def agenda(now: Situation) -> dict[int, Item]:
    """Return every key event by its number, including the deleted ones."""
    items: dict[int, Item] = {}
    log = now.events().filter(kind__in=[h.KeyEventWritten.kind, *_STEPS], undone=False)
    for kind, data, when in log.values_list("kind", "data", "round"):
        step = decode(kind, data)
        if isinstance(step, h.KeyEventWritten):
            old = items.get(step.number)
            if old and old.state != "deleted" and old.event.condition == step.event.condition:
                old.event = step.event
            else:
                items[step.number] = Item(step.number, step.event)
        elif isinstance(step, h.KeyEventStep) and (item := items.get(step.number)):
            item.state = _STEPS[kind]
            item.round = step.until if isinstance(step, h.KeyEventPostponed) else when
            if isinstance(step, h.KeyEventCameTrue):
                item.matched = step.matched
            elif isinstance(step, h.KeyEventPutBack):
                item.matched = ()
    for item in items.values():
        if item.state == "postponed" and item.round <= now.number:
            item.state = "due"
    return items


def facts_in(now: Situation, side: WatcherSide) -> Facts:
    """Gather what a key event's condition can ask about, which only the GM may know."""
    full = side.rules.full_capacity
    return Facts(now.rules, now.position, now.number, now.course.rounds_alone, side.capacity, full)
