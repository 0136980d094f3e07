"""What a held poll waits for: a change that its role may see, or the end of its way in."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from operations.models import PhaseRequest
from tribes.models import Campaign
from tribes.viewers import TALK_COUNTERS, Audience, Viewer, revision_for

_REVISIONS = ("public_revision", "players_revision", "gm_revision")
# A phase mostly runs within this time. Pages are then drawn once, for its result.
PHASE_PATIENCE = timedelta(seconds=1)


class Watch(NamedTuple):
    campaign: int
    role: str
    revision: int
    public_token: str
    # The discussions that its page shows, and their count.
    rooms: tuple[Audience, ...] = ()
    heard: int = 0


def watch_of(viewer: Viewer, listens: bool = False) -> Watch:
    watch = Watch(viewer.campaign.pk, viewer.role, viewer.revision, viewer.campaign.public_token)
    return watch._replace(rooms=tuple(viewer.rooms), heard=viewer.heard) if listens else watch


def changed(watches: list[Watch]) -> list[Watch]:
    """Two queries at most, however many they are."""
    campaigns = Campaign.objects.filter(pk__in={watch.campaign for watch in watches}, deleted_at=None)
    rows = {
        row["pk"]: row for row in campaigns.values("pk", "public_token", *_REVISIONS, *TALK_COUNTERS.values())
    }
    moved = [w for w in watches if w.campaign not in rows or _has_moved(w, rows[w.campaign])]
    if not moved:
        return []
    now = timezone.now()
    asked = PhaseRequest.objects.filter(done_at=None, asked_at__range=(now - PHASE_PATIENCE, now))
    running = set(asked.values_list("campaign", flat=True))
    return [watch for watch in moved if watch.campaign not in running]


def _has_moved(watch: Watch, row: Any) -> bool:
    return (
        watch.public_token != row["public_token"]
        or watch.revision != revision_for(watch.role, *(row[name] for name in _REVISIONS))
        or watch.heard != sum(row[TALK_COUNTERS[room]] for room in watch.rooms)
    )
