"""The timeline replays the log as it happened: an undone event counts until its undo is reached."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, cast

from django.utils.translation import gettext as _

from operations.events.corrections import Undone
from operations.events.happening import KINDS, GameState, H, Happening
from operations.events.phases import RoundOpened
from operations.events.tabletop import LOCK_KINDS
from operations.models import Event

from .differences import Difference


class ReplayedEvent(NamedTuple):
    event: Event
    happening: Happening
    before: GameState


class LogTimeline:
    def __init__(self) -> None:
        self.state = GameState()
        self.taken_back: set[int] = set()
        self._undoable: list[ReplayedEvent] = []
        # These steps change the state, and no undo takes them back.
        self._lasting: list[ReplayedEvent] = []
        self._this_round: dict[type[Happening], list[Happening]] = defaultdict(list)

    def so_far(self, kind: type[H]) -> list[H]:
        """Return the undoable happenings of a kind that are in force in the present round."""
        return cast(list[H], self._this_round[kind])

    def newest_first(self, kind: type[H]) -> Iterator[H]:
        """Yield the undoable happenings of a kind that are in force, from all rounds."""
        return (step.happening for step in reversed(self._undoable) if isinstance(step.happening, kind))

    def earlier(self, kind: type[H]) -> H:
        if not (found := self.so_far(kind)):
            raise Difference(_("No %(kind)s event comes before it in its round.") % {"kind": kind.kind})
        return found[-1]

    def add(self, event: Event, happening: Happening) -> None:
        if isinstance(happening, Undone):
            self._rewind(happening)
        step = ReplayedEvent(event, happening, self.state)
        self.state = happening.apply(self.state)
        if happening.undoable:
            self._undoable.append(step)
            self._note(happening)
        elif type(happening).apply is not Happening.apply:
            self._lasting.append(step)

    def _note(self, happening: Happening) -> None:
        if isinstance(happening, RoundOpened):
            self._this_round.clear()
        self._this_round[type(happening)].append(happening)

    def _rewind(self, undo: Undone) -> None:
        start = bisect_left(self._undoable, undo.round, key=lambda step: step.event.round)
        taken = undo.takes_back([step.event for step in self._undoable[start:]])
        if not taken:
            raise Difference(_("It undoes a phase that had not been run."))
        self.taken_back.update(event.sequence for event in taken)
        if undo.lock:
            # Undoing the Watchers' lock changes no value, so all that happened since stays in force.
            self._undoable[start:] = [
                s for s in self._undoable[start:] if s.event.sequence not in self.taken_back
            ]
            for kind in LOCK_KINDS:
                self._this_round.pop(KINDS[kind], None)
            return
        self.state = self._undoable[-len(taken)].before
        del self._undoable[-len(taken) :]
        since = bisect_left(self._lasting, taken[0].sequence, key=lambda step: step.event.sequence)
        for step in self._lasting[since:]:
            self.state = step.happening.apply(self.state)
        for step in self._undoable[start:]:
            self._note(step.happening)
