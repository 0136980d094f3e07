"""What each cell did and what became of it, and what was done in each habitat."""

from dataclasses import dataclass, field
from typing import NamedTuple

from insurgency.rules import OperationReport, WatcherReport

from .chapters import LifeEvent, Timeline


class Deed(NamedTuple):
    round: int
    report: OperationReport | WatcherReport

    @property
    def by_watchers(self) -> bool:
        return isinstance(self.report, WatcherReport)


@dataclass
class Life:
    cell: str
    # The players' cell has a blank home.
    home: str
    # The turns are the cell's founding, then each end and return.
    turns: list[LifeEvent] = field(default_factory=list)
    # The deeds are the cell's operations, and the raids that came for it.
    deeds: list[Deed] = field(default_factory=list)

    @property
    def founding(self) -> LifeEvent:
        return self.turns[0]

    @property
    def end(self) -> LifeEvent | None:
        return self.turns[-1] if self.turns[-1].is_end else None

    @property
    def operations(self) -> int:
        return sum(not deed.by_watchers for deed in self.deeds)

    @property
    def successes(self) -> int:
        return sum(isinstance(deed.report, OperationReport) and deed.report.success for deed in self.deeds)

    @property
    def escapes(self) -> int:
        """Count the danger rolls that the cell survived."""
        rolls = (roll for deed in self.deeds for roll in deed.report.dangers if not roll.moot)
        return sum(self.cell in roll.danger.cells and bool(roll.faces) and not roll.lost for roll in rolls)


def lives(past: Timeline) -> dict[str, Life]:
    found: dict[str, Life] = {}
    for chapter in past.chapters:
        for turn in chapter.turns:
            found.setdefault(turn.cell, Life(turn.cell, turn.home)).turns.append(turn)
        for report in chapter.operations:
            for cell in report.order.cells:
                found[cell].deeds.append(Deed(chapter.round, report))
        for seen in chapter.watchers:
            for cell in (cell for roll in seen.dangers if not roll.moot for cell in roll.danger.cells):
                found[cell].deeds.append(Deed(chapter.round, seen))
    return found


def deeds_in(past: Timeline, habitat: str) -> list[Deed]:
    deeds = []
    for chapter in past.rounds:
        deeds += [Deed(chapter.round, done) for done in chapter.operations if done.order.habitat == habitat]
        deeds += [Deed(chapter.round, seen) for seen in chapter.watchers if seen.habitat == habitat]
    return deeds
