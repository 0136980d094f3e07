"""A cursor marks how far the log has been read. It counts each audience, so it betrays no hidden event."""

from django.db.models import Q

from operations.models import Event
from operations.state.scene import Scene
from tribes.viewers import Audience

COUNTED = (Audience.ALL, Audience.PLAYERS, Audience.GM)
START = "0.0.0"


def events_after(scene: Scene, cursor: str, limit: int) -> tuple[list[Event], str]:
    """Return the next events, oldest first, with the cursor that follows them."""
    counts = dict(zip(COUNTED, map(int, cursor.split(".")), strict=True))
    unread = Q(pk__in=[])
    for audience, count in counts.items():
        if (
            first := scene.events()
            .filter(audience=audience)
            .values_list("sequence", flat=True)[count : count + 1]
        ):
            unread |= Q(audience=audience, sequence__gte=first[0])
    events = list(scene.events().filter(unread)[:limit])
    for event in events:
        counts[Audience(event.audience)] += 1
    return events, ".".join(map(str, counts.values()))
