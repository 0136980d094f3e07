from collections.abc import Iterable

from django.db.models import Min
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from operations.events import phases as h
from operations.events.endings import EndingReached, Result, endings_told
from operations.events.happening import H, Happening
from operations.events.log import are_broken, last_news
from operations.models import Event, Phase
from operations.state.scene import Entry, Scene, fatal_operations

from .changes import Changes, at_the_start
from .headlines import Headline, headlines
from .rolls import OperationCard, SecretRolls, WatcherCard, reported_watchers
from .status import last_round_of


class RoundReport:
    def __init__(self, scene: Scene, number: int, events: Iterable[Event] | None = None) -> None:
        """A caller that has fetched the viewer's events for this round can pass them as `events`."""
        self.scene, self.number = scene, number
        names_in = scene.names_for_one_round if events is None else scene.names_in
        self.names = scene.names if number == scene.number else names_in(number)
        events = list(scene.events().filter(round=number) if events is None else events)
        fatal = fatal_operations(events)
        self.log: list[Entry] = [scene.entry(event, self.names, fatal) for event in events]
        self._in_force: list[Happening] = [entry.happening for entry in self.log if not entry.undone]
        self.unrest = self.latest(h.UnrestRolled)
        self.sealed = self.latest(h.PlansSealed)
        self.capacity = self.latest(h.CapacityRecorded)

    def every(self, kind: type[H]) -> list[H]:
        return [happening for happening in self._in_force if isinstance(happening, kind)]

    def latest(self, kind: type[H]) -> H | None:
        return next(reversed(self.every(kind)), None)

    @cached_property
    def dropped(self) -> list[Entry]:
        return [
            entry for entry in self.log if isinstance(entry.happening, h.OrderDropped) and not entry.undone
        ]

    @cached_property
    def operations(self) -> list[OperationCard]:
        reported = self.every(h.OperationReported)
        cards = (OperationCard(each.report, each.note, each.mission_note, each.typed) for each in reported)
        return sorted(cards, key=lambda card: not card.outcome.order.is_mission)

    @cached_property
    def watchers(self) -> list[WatcherCard]:
        return [reported_watchers(reported) for reported in self.every(h.WatchersReported)]

    @cached_property
    def changes(self) -> Changes | None:
        """The changes cover the whole round, so that each report starts where the last one ended."""
        if (kept := self.latest(h.RecordsKept)) is None:
            return None
        start = at_the_start(kept.before, self._in_force)
        return Changes(self.names, start, kept.after, kept.lost, kept.recruits)

    @cached_property
    def broken(self) -> bool:
        """Say whether the Watchers broke in this round, and are still broken."""
        if not isinstance(last_news(self._in_force), h.WatchersBroken):
            return False
        return are_broken(self.scene.events())

    @cached_property
    def result(self) -> Result | None:
        public = (each for each in self.every(EndingReached) if not each.secret)
        reached = (Result(each.ending) for each in public if each in endings_told(self.scene.events()))
        return Result() if self.broken else next(reached, None)

    @cached_property
    def fate(self) -> str:
        """Say in words what the round brought of an ending or of the Watchers' recovery, if anything."""
        if self.result:
            return self.result.how
        news = last_news(self._in_force)
        if isinstance(news, h.WatchersBroken):
            return _("The Watchers were broken in this round, but have recovered since.")
        return news.words(self.names) if news else ""

    @cached_property
    def secret(self) -> SecretRolls | None:
        """The secret rolls are None before execution, and for whoever cannot read the GM's events."""
        watchers, executed = self.latest(h.WatchersSealed), self.latest(h.Executed)
        if not (self.sealed and watchers and executed and (side := self.scene.watchers)):
            return None
        return SecretRolls(self.sealed, watchers, executed, self.latest(h.MissionDecided), side.rules)

    @cached_property
    def headlines(self) -> list[Headline]:
        return headlines(self.names, self.changes, self.operations, self.watchers) if self.changes else []


def rounds_around(scene: Scene, number: int) -> dict[str, int | None]:
    """Return the rounds to which a report's page leads on, if there are any."""
    first = scene.campaign.rounds.aggregate(first=Min("number"))["first"]
    return {
        "previous": number - 1 if number > first else None,
        "next": number + 1 if number < last_round_of(scene) else None,
    }


def reported_rounds(scene: Scene) -> list[int]:
    closed = scene.campaign.rounds.filter(phase=Phase.CLOSED, number__lte=scene.number)
    return sorted(closed.values_list("number", flat=True))


def has_begun(scene: Scene, number: int) -> bool:
    return number <= scene.number and scene.campaign.rounds.filter(number=number).exists()
