"""One round's events, as far as a viewer may read them."""

from collections.abc import Iterable
from functools import cached_property

from django.http import Http404

from tribes.valley import Arrow

from ..log.happening import H
from ..mending.happenings import WatchersMended
from ..models import Event
from ..scene import Entry, Scene
from . import happenings as h
from .arrows import order_arrows
from .changes import Changes, changes
from .rolls import (
    OperationCard,
    SecretRolls,
    WatcherCard,
    reported_operation,
    reported_watchers,
    secret_rolls,
)


class RoundSheet:
    def __init__(self, scene: Scene, number: int, events: Iterable[Event] | None = None) -> None:
        """`events` are the viewer's own for that round, if the caller has fetched them."""
        self.number = number
        self.names = scene.names if number == scene.number else scene.names_in(number)
        events = scene.events().filter(round=number) if events is None else events
        self.log: list[Entry] = [scene.entry(event, self.names) for event in events]

    def every(self, kind: type[H]) -> list[H]:
        return [
            entry.happening for entry in self.log if isinstance(entry.happening, kind) and not entry.undone
        ]

    def latest(self, kind: type[H]) -> H | None:
        return next(reversed(self.every(kind)), None)

    @cached_property
    def unrest(self) -> h.UnrestRolled | None:
        return self.latest(h.UnrestRolled)

    @cached_property
    def sealed(self) -> h.PlansSealed | None:
        return self.latest(h.PlansSealed)

    @cached_property
    def dropped(self) -> list[Entry]:
        return [
            entry for entry in self.log if isinstance(entry.happening, h.OrderDropped) and not entry.undone
        ]

    @cached_property
    def operations(self) -> list[OperationCard]:
        cards = map(reported_operation, self.every(h.OperationReported))
        return sorted(cards, key=lambda card: not card.outcome.order.is_mission)

    @cached_property
    def watchers(self) -> list[WatcherCard]:
        return [reported_watchers(reported) for reported in self.every(h.WatchersReported)]

    @cached_property
    def changes(self) -> Changes | None:
        kept = self.latest(h.RecordsKept)
        return changes(self.names, kept.before, kept.after, kept.lost, kept.recruits) if kept else None

    @cached_property
    def broken(self) -> bool:
        news = [entry.happening for entry in self.log if not entry.undone]
        news = [each for each in news if isinstance(each, h.WatchersBroken | WatchersMended)]
        return bool(news) and isinstance(news[-1], h.WatchersBroken)

    @cached_property
    def arrows(self) -> list[Arrow]:
        if self.sealed is None:
            return []
        succeeded = {card.outcome.order.id: bool(card.outcome.success) for card in self.operations}
        return order_arrows(self.sealed.orders, self.sealed.position, self.names, succeeded)

    @cached_property
    def secret(self) -> SecretRolls | None:
        """None before execution, and for whoever cannot read the GM's events."""
        watchers, executed = self.latest(h.WatchersSealed), self.latest(h.Executed)
        if not (self.sealed and watchers and executed):
            return None
        return secret_rolls(self.sealed, watchers, executed, self.latest(h.MissionDecided))

    @cached_property
    def capacity(self) -> h.CapacityRecorded | None:
        return self.latest(h.CapacityRecorded)


def has_begun(scene: Scene, number: int) -> bool:
    return number <= scene.number and scene.campaign.rounds.filter(number=number).exists()


def sheet_or_404(scene: Scene, number: int) -> RoundSheet:
    if not has_begun(scene, number):
        raise Http404
    return RoundSheet(scene, number)
