"""The discussions that a seat can read: its side's, and the whole table's."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from operations.models import Remark
from operations.state import policy
from tribes.models import Campaign
from tribes.viewers import Audience, Viewer

A_PAGE = 40


@dataclass(frozen=True)
class Room:
    key: Audience
    remarks: list[Remark]
    has_earlier: bool


def open_remarks(campaign: Campaign) -> QuerySet[Remark]:
    """Return the remarks, except those that were put away when the Resistance started afresh."""
    return campaign.remarks.exclude(Q(room=Audience.PLAYERS) & campaign.is_put_away())


def _remarks_in(viewer: Viewer, key: Audience) -> QuerySet[Remark]:
    return open_remarks(viewer.campaign).filter(room=key, room__in=policy.rooms_of(viewer))


def count_unread(viewer: Viewer, key: Audience, last_read: int) -> int:
    return _remarks_in(viewer, key).filter(number__gt=last_read).exclude(seat=viewer.own_seat.number).count()


def room(viewer: Viewer, asked: str, before: int | None = None) -> Room:
    key = policy.require_room(viewer, asked)
    remarks = _remarks_in(viewer, key)
    newest = list((remarks if before is None else remarks.filter(number__lt=before)).reverse()[: A_PAGE + 1])
    return Room(key, newest[:A_PAGE][::-1], len(newest) > A_PAGE)
