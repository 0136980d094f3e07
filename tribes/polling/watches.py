"""What a held poll waits for: a change that its role may see, or the end of its way in."""

from typing import NamedTuple

from ..models import Campaign
from ..viewers import Viewer, revision_for


class Watch(NamedTuple):
    campaign: int
    role: str
    revision: int
    public_token: str


def watch_of(viewer: Viewer) -> Watch:
    return Watch(viewer.campaign.pk, viewer.role, viewer.revision, viewer.campaign.public_token)


def changed(watches: list[Watch]) -> list[Watch]:
    """One query, however many they are."""
    rows = Campaign.objects.filter(pk__in={watch.campaign for watch in watches}, deleted_at=None).values_list(
        "pk", "public_token", "public_revision", "players_revision", "gm_revision"
    )
    found = {row[0]: row for row in rows}
    return [
        watch
        for watch in watches
        if not (row := found.get(watch.campaign))
        or (watch.public_token, watch.revision) != (row[1], revision_for(watch.role, *row[2:]))
    ]
