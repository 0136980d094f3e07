"""A held poll waits for a change that its role may see, or for the loss of its access."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from operations.models import PhaseRequest
from operations.state import policy
from tribes.models import Campaign
from tribes.viewers import TALK_COUNTERS, Audience, Viewer, revision_for

_COLUMNS = ("public_token", "public_revision", "players_revision", "gm_revision", *TALK_COUNTERS.values())
# Most phases run within this time, so pages wait for it and are drawn only once, for the result.
PHASE_PATIENCE = timedelta(seconds=1)


class Watch(NamedTuple):
    campaign: int
    role: str
    # The rooms are the discussions that the watching page shows.
    rooms: tuple[Audience, ...]
    # The row holds the campaign's columns as they were when the watch began.
    row: tuple[Any, ...]


def watch_of(viewer: Viewer, listens: bool = False) -> Watch:
    row = tuple(getattr(viewer.campaign, column) for column in _COLUMNS)
    return Watch(viewer.campaign.pk, viewer.role, tuple(policy.rooms_of(viewer)) if listens else (), row)


def changed(watches: list[Watch]) -> list[Watch]:
    """Find the watches that have news, in at most two queries however many there are."""
    campaigns = Campaign.objects.filter(pk__in={watch.campaign for watch in watches}, deleted_at=None)
    rows = {row[0]: row[1:] for row in campaigns.values_list("pk", *_COLUMNS)}
    touched = [watch for watch in watches if rows.get(watch.campaign) != watch.row]
    moved = [watch for watch in touched if _seen(watch, rows.get(watch.campaign)) != _seen(watch, watch.row)]
    if not moved:
        return []
    now = timezone.now()
    asked = PhaseRequest.objects.filter(done_at=None, asked_at__range=(now - PHASE_PATIENCE, now))
    running = set(asked.values_list("campaign", flat=True))
    return [watch for watch in moved if watch.campaign not in running]


def _seen(watch: Watch, row: tuple[Any, ...] | None) -> object:
    if row is None:
        return None
    token, public, players, gm, *talk = row
    heard = sum(count for room, count in zip(TALK_COUNTERS, talk, strict=True) if room in watch.rooms)
    return token, revision_for(watch.role, public, players, gm), heard
