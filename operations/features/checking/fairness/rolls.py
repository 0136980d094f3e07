"""The dice in an event, each under the label that it was rolled with."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from insurgency.rules import (
    EffectRoll,
    Faces,
    OperationReport,
    Outcome,
    WatcherOutcome,
    WatcherReport,
)
from insurgency.rules.dice import is_secret
from insurgency.rules.execution import is_graded
from operations.events import phases as h
from operations.events.happening import Happening
from operations.features.missions.happenings import MissionSecret, MissionStep

Rolled = Outcome | OperationReport | WatcherOutcome | WatcherReport


class LoggedRoll(NamedTuple):
    label: str
    faces: Faces
    # The kind tells the page how to mark the faces: "success", "danger", "numbered" or "plain".
    kind: str = "plain"
    capacity: bool = False
    sides: int = 6
    cells: tuple[str, ...] = ()

    @property
    def waits_for_the_outcome(self) -> bool:
        """A mission's dice wait for its outcome, except the danger dice that no grade added."""
        return self.kind != "danger" or is_graded(self.label)

    @property
    def notation(self) -> str:
        return f"{len(self.faces)}d{self.sides}"


def throws(happening: Happening) -> list[LoggedRoll]:
    parts: Iterable[Rolled]
    match happening:
        case h.UnrestRolled():
            return [LoggedRoll(roll.label, roll.faces) for roll in happening.rolls if roll.faces]
        case h.Executed():
            parts = (*happening.execution.outcomes, *happening.execution.watchers)
        case h.MissionDecided():
            return [t for t in _throws_of(happening.outcome) if t.faces and t.waits_for_the_outcome]
        case h.OperationReported() | h.WatchersReported():
            parts = [happening.report]
        case MissionStep() | MissionSecret():
            return [
                LoggedRoll(
                    roll.label,
                    roll.faces,
                    "plain" if roll.sides == 6 else "numbered",
                    is_secret(roll.label),
                    roll.sides,
                )
                for roll in happening.rolls
            ]
        case _:
            return []
    return [throw for part in parts for throw in _throws_of(part) if throw.faces]


def _throws_of(part: Rolled) -> Iterator[LoggedRoll]:
    cells: tuple[str, ...] = ()
    if isinstance(part, Outcome | OperationReport):
        cells = part.order.cells
        yield LoggedRoll(part.label, part.faces, "success", cells=cells)
    for danger in part.dangers:
        yield LoggedRoll(danger.label, danger.faces, "danger", cells=danger.danger.cells)
    for effect in part.effects:
        secret = isinstance(effect, EffectRoll) and effect.value == "capacity"
        yield LoggedRoll(effect.label, effect.faces, capacity=secret, cells=cells)
