"""The timeline has one chapter for each round, with the reason for every change in it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _

from insurgency.rules import OperationReport, Position, WatcherReport
from operations.events.log import News
from tribes.names import Names, local

Measure = Literal["insurgency", "population", "cells", "capacity"]
Reason = Literal[
    "unrest", "operation", "watchers", "correction", "joined", "rules", "regain", "limit", "founded", "lost"
]


class Cause(NamedTuple):
    """A cause is one part of a change. A value's causes in a chapter add up to its change there."""

    measure: Measure
    # `tribe` is the tribe whose value moved. For Capacity it is the habitat where that happened, if any.
    tribe: str
    reason: Reason
    change: int
    # `about` is an operation's key, a seen Watcher operation's name, a cell's key, or the GM's reason.
    about: str = ""

    def words(self, names: Names) -> str:
        match self.reason:
            case "unrest":
                return _("Unrest")
            case "operation":
                return names.operation(self.about)
            case "watchers" if self.about:
                return _("Watchers: %(operation)s") % {"operation": local(self.about)}
            case "watchers":
                return _("The Watchers, unseen")
            case "correction":
                return _("Correction: %(reason)s") % {"reason": self.about}
            case "joined":
                return _("Joins by house rule")
            case "rules":
                return _("House rules")
            case "regain":
                return _("Regained")
            case "limit":
                return _("Held at the end of the scale")
            case "founded":
                return _("%(cell)s founded") % {"cell": names.cell(self.about)}
            case "lost":
                return _("%(cell)s lost") % {"cell": names.cell(self.about)}


def summed(causes: Iterable[Cause]) -> list[Cause]:
    """Add up the causes that differ only in their change."""
    sums = Counter[Cause]()
    for cause in causes:
        sums[cause._replace(change=0)] += cause.change
    return [cause._replace(change=change) for cause, change in sums.items()]


class LifeEvent(NamedTuple):
    """A life event is a cell's founding, end or return."""

    round: int
    cell: str
    home: str
    how: Literal["opening", "recruited", "joined", "added", "restored", "operation", "raid", "correction"]
    # The report is of the recruitment that founded the cell, or the operation or raid that destroyed it.
    report: OperationReport | WatcherReport | None = None
    # Only a correction has a reason, which the GM gave.
    reason: str = ""

    @property
    def is_end(self) -> bool:
        return self.how in ("operation", "raid", "correction")


@dataclass(slots=True)
class Chapter:
    """A chapter is a round as the viewer knows it, with the position and Capacity at its end, or now."""

    round: int
    position: Position
    # Capacity is None for a viewer who may not see the Watchers.
    capacity: int | None
    closed: bool = False
    causes: list[Cause] = field(default_factory=list)
    operations: list[OperationReport] = field(default_factory=list)
    # `watchers` is what everyone knows of the Watchers' operations, and `deployed` what the viewer knows.
    watchers: list[WatcherReport] = field(default_factory=list)
    deployed: list[WatcherReport] = field(default_factory=list)
    turns: list[LifeEvent] = field(default_factory=list)
    # `announcements` has the texts of the public key events, and `key_events` the titles of secret ones too.
    announcements: list[str] = field(default_factory=list)
    key_events: list[str] = field(default_factory=list)
    news: News | None = None
    # This is what the GM wrote, for everyone, of how the mission was played.
    mission_note: str = ""
    # For a table that was brought along from earlier play, `posted` is its round.
    posted: int | None = None

    @property
    def has_public_news(self) -> bool:
        told = self.closed or self.news or self.announcements
        return bool(told) or any(cause.measure != "capacity" for cause in self.causes)

    @property
    def lost(self) -> list[str]:
        return [turn.cell for turn in self.turns if turn.is_end]

    @property
    def founded(self) -> list[str]:
        return [turn.cell for turn in self.turns if not turn.is_end]

    def why(self, measure: Measure, tribe: str | None = None) -> list[Cause]:
        return [c for c in self.causes if c.measure == measure and tribe in (None, c.tribe)]


@dataclass(frozen=True)
class Timeline:
    # The opening position is filed under the round before the first.
    opening: Chapter
    # The rounds come oldest first. The round in progress is included once anything has happened in it.
    rounds: list[Chapter]
    # These rounds were played elsewhere, before the opening.
    earlier: list[Chapter]

    @property
    def chapters(self) -> list[Chapter]:
        return [self.opening, *self.rounds]

    @property
    def public(self) -> "Timeline":
        """Leave out a round in progress that has only secrets, which its point on a chart would betray."""
        quiet = bool(self.rounds) and not self.rounds[-1].has_public_news
        return Timeline(self.opening, self.rounds[:-1], self.earlier) if quiet else self
