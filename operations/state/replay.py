"""A replay works out from the log alone what the tables should hold."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from operations.events.happening import GameState, Happening, read
from operations.models import Event


class Lifespan(NamedTuple):
    """A lifespan gives the round in which a cell was first founded and, if it is dead, last lost."""

    founded_in: int | None = None
    lost_in: int | None = None


@dataclass
class Replayed:
    state: GameState = field(default_factory=GameState)
    # A cell that is missing here was never founded, or its founding is undone: it has an empty `Lifespan`.
    lives: dict[str, Lifespan] = field(default_factory=dict)
    # `sequence` is that of the last event that was fed in.
    sequence: int = 0

    def feed(self, event: Event) -> None:
        self.sequence = event.sequence
        if not event.undone:
            self.apply(read(event))

    def apply(self, happening: Happening) -> None:
        old, new = self.state, happening.apply(self.state)
        before, after = old.position.cells, new.position.cells
        if after is not before:
            # Only the campaign's very first event has no round before it.
            number = old.round or new.round
            for key in before.keys() - after.keys():
                self.lives[key] = Lifespan(self.lives[key].founded_in, number)
                if before[key] not in new.position.tribes:
                    # The cell's tribe was left out before play began, so the cell never existed.
                    del self.lives[key]
            for key in after.keys() - before.keys():
                self.lives[key] = Lifespan(self.lives.get(key, Lifespan(number)).founded_in)
        self.state = new


def replay(events: Iterable[Event]) -> Replayed:
    replayed = Replayed()
    for event in events:
        replayed.feed(event)
    return replayed
