"""These functions read the log. Whatever is shown to someone starts from `visible_events`."""

from collections.abc import Iterable
from typing import TypeVar, cast

from django.db.models import Q, QuerySet

from insurgency.rules import Course, Position
from operations.models import Event, Phase
from tribes.models import Campaign
from tribes.viewers import Audience

from .campaigns import BackupRestored
from .corrections import Undone
from .deadlines import ClockPaused, ClockStarted
from .happening import H, Happening, decode, read
from .phases import PlansSealed, RecordsKept, WatchersBroken, WatchersMended


def visible_events(campaign: Campaign, audiences: list[Audience]) -> QuerySet[Event]:
    """Return the events that these audiences may read, including undone ones."""
    events = Event.objects.filter(campaign=campaign, audience__in=audiences)
    if campaign.put_away:
        return events.exclude(Q(audience=Audience.PLAYERS) & campaign.is_put_away())
    return events


def every(events: QuerySet[Event], *kinds: type[H]) -> list[H]:
    """Return the happenings of these kinds that are not undone, oldest first."""
    rows = events.filter(kind__in=[each.kind for each in kinds], undone=False).values_list("kind", "data")
    return [cast(H, decode(*row)) for row in rows]


def latest(events: QuerySet[Event], kind: type[H]) -> H | None:
    data = events.filter(kind=kind.kind, undone=False).values_list("data", flat=True).last()
    return None if data is None else cast(H, decode(kind.kind, data))


News = WatchersBroken | WatchersMended


def last_news(happenings: Iterable[Happening]) -> News | None:
    return next((each for each in reversed(list(happenings)) if isinstance(each, News)), None)


def are_broken(events: QuerySet[Event]) -> bool:
    """Say whether the Watchers are broken after the last of these events."""
    return isinstance(last_news(every(events, WatchersBroken, WatchersMended)), WatchersBroken)


def rounds_alone(newest_first: Iterable[RecordsKept]) -> int:
    """Count the latest rounds in a row that ended with no cell. A cell that the GM adds ends the run."""
    count = 0
    for kept in newest_first:
        count += not any(kept.after.cells.values())
        if any(kept.after.cells.values()) or any(kept.before.cells.values()):
            break
    return count


def course_of(events: QuerySet[Event], rounds_played: int, position: Position) -> Course:
    """Rounds count by their numbers, so those that were played elsewhere count too."""
    if any(position.cells.values()):
        return Course(rounds_played)
    kept = events.filter(kind=RecordsKept.kind, undone=False, round__lte=rounds_played)
    newest_first = kept.reverse().values_list("kind", "data")
    return Course(rounds_played, rounds_alone(cast(RecordsKept, decode(*row)) for row in newest_first))


Setback = TypeVar("Setback", Undone, BackupRestored)


def where_play_stands(
    events: QuerySet[Event], kind: type[Setback], number: int, phase: Phase
) -> Setback | None:
    """Return the newest setback of this kind, if play has not moved on since."""
    newest = latest(events, kind)
    return newest if newest and (newest.round, newest.phase) == (number, phase) else None


def standing_pause(events: QuerySet[Event]) -> ClockPaused | None:
    """Return the pause that is still in force. After an undo or a seal it keeps no time for a deadline."""
    last = events.filter(kind__in=(ClockPaused.kind, ClockStarted.kind)).last()
    if not (last and isinstance(pause := read(last), ClockPaused)):
        return None
    overtaken = events.filter(kind__in=(Undone.kind, PlansSealed.kind), sequence__gt=last.sequence)
    return ClockPaused() if overtaken.exists() else pause
