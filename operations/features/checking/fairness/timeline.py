"""The timeline replays the log as it happened: an undone event counts until its undo is reached."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple, cast

from django.utils.translation import gettext as _

from operations.events.corrections import Undone
from operations.events.happening import GameState, H, Happening
from operations.events.phases import RoundOpened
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
        # Events that can neither be undone nor change the state are left out.
        self.in_force: list[ReplayedEvent] = []
        # This maps each round to the place of its opening in `in_force`.
        self._openings: dict[int, int] = {}
        self._this_round: dict[type[Happening], list[Happening]] = defaultdict(list)

    def so_far(self, kind: type[H]) -> list[H]:
        """Return the happenings of a kind that are in force in the present round."""
        return cast(list[H], self._this_round[kind])

    def newest_first(self, kind: type[H]) -> Iterator[H]:
        """Yield the happenings of a kind that are in force, from all rounds."""
        return (step.happening for step in reversed(self.in_force) if isinstance(step.happening, kind))

    def earlier(self, kind: type[H]) -> H:
        if not (found := self.so_far(kind)):
            raise Difference(_("No %(kind)s event comes before it in its round.") % {"kind": kind.kind})
        return found[-1]

    def add(self, event: Event, happening: Happening) -> None:
        if isinstance(happening, Undone):
            self._rewind(happening)
        elif happening.undoable or type(happening).apply is not Happening.apply:
            if isinstance(happening, RoundOpened):
                self._openings[event.round] = len(self.in_force)
                self._this_round.clear()
            self.in_force.append(ReplayedEvent(event, happening, self.state))
            self._this_round[type(happening)].append(happening)
            self.state = happening.apply(self.state)

    def _rewind(self, undo: Undone) -> None:
        """Go back to the opening of the undo's round, and add again all that the undo leaves in force."""
        start = self._openings.get(undo.round, len(self.in_force))
        since = self.in_force[start:]
        if not (taken := undo.takes_back([step.event for step in since])):
            raise Difference(_("It undoes a phase that had not been run."))
        self.taken_back.update(event.sequence for event in taken)
        self.state = since[0].before
        del self.in_force[start:]
        for event, happening, _before in since:
            if event.sequence not in self.taken_back:
                self.add(event, happening)
