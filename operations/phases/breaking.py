"""Broken or mended: the one thing that everyone learns of Capacity."""

from collections.abc import Iterable

from django.db.models import QuerySet

from ..game import Game
from ..log.happening import Happening, read
from ..mending.happenings import WatchersMended
from ..models import Event
from .happenings import WatchersBroken

News = WatchersBroken | WatchersMended


def tell_of_capacity(game: Game, before: int) -> None:
    """Follows every change of Capacity, whatever made it."""
    if bool(before) != bool(game.capacity):
        game.record(WatchersMended() if game.capacity else WatchersBroken())


def last_news(happenings: Iterable[Happening]) -> News | None:
    return next((each for each in reversed(list(happenings)) if isinstance(each, News)), None)


def are_broken(events: QuerySet[Event]) -> bool:
    """After the last of these events."""
    news = events.filter(kind__in=(WatchersBroken.kind, WatchersMended.kind), undone=False)
    return isinstance(last_news(map(read, news)), WatchersBroken)
