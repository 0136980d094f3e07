"""Reading the log. Whatever is shown to someone starts from `visible_events`."""

from typing import cast

from django.db.models import QuerySet

from tribes.viewers import Viewer

from ..models import Event
from .happening import H, decode


def visible_events(viewer: Viewer) -> QuerySet[Event]:
    """What the viewer may read, undone events included."""
    return Event.objects.filter(campaign=viewer.campaign, audience__in=viewer.audiences)


def every(events: QuerySet[Event], kind: type[H]) -> list[H]:
    """The happenings of one kind that are not undone, oldest first."""
    rows = events.filter(kind=kind.kind, undone=False).values_list("data", flat=True)
    return [cast(H, decode(kind.kind, data)) for data in rows]


def latest(events: QuerySet[Event], kind: type[H]) -> H | None:
    data = events.filter(kind=kind.kind, undone=False).values_list("data", flat=True).last()
    return None if data is None else cast(H, decode(kind.kind, data))
