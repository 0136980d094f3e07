"""What is costly to make is kept in this process's memory, so that no secret goes to Redis."""

import pickle
import time
import zlib
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import Any, TypeVar

from django.core.cache.backends.locmem import LocMemCache
from django.utils import timezone, translation

from tribes.models import Campaign
from tribes.viewers import Viewer

from .scene import Scene

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

KEPT_SECONDS = 600
KEPT = LocMemCache("reused", {"TIMEOUT": 24 * 3600, "OPTIONS": {"MAX_ENTRIES": 60}})


def reused(viewer: Viewer, what: str, recipes: Mapping[K, Callable[[], V]]) -> dict[K, V]:
    """Each recipe's result, made only if the last call lacked its key. A key must change with its result.

    Each role, language and time zone has its own.
    """
    reader = (
        viewer.role,
        viewer.sees_watchers,
        translation.get_language(),
        timezone.get_current_timezone_name(),
    )
    place = ":".join(map(str, (viewer.campaign.pk, what, *reader)))
    packed = KEPT.get(place)
    old: dict[K, V] = pickle.loads(zlib.decompress(packed)) if packed else {}
    new = {key: old[key] if key in old else make() for key, make in recipes.items()}
    if new.keys() != old.keys():
        KEPT.set(place, zlib.compress(pickle.dumps(new), 1))
    return new


def once_a_revision(viewer: Viewer, what: str, make: Callable[[Scene], V]) -> V:
    """`make` gets a scene with no seat, since everyone in the role gets its result."""
    scene = Scene(Viewer.unseated(viewer.campaign, viewer.role))
    # A restored backup counts its revisions a second time, but its events have other times.
    revision = viewer.revision, scene.events().values_list("at", flat=True).last()
    return reused(viewer, what, {revision: lambda: make(scene)})[revision]


@lru_cache(maxsize=150)
def _memory(campaign_id: int, created_at: object) -> dict[Hashable, tuple[object, Any]]:
    return {}


forget_everything = _memory.cache_clear


def kept(campaign: Campaign, what: Hashable, stamp: object, make: Callable[[], V]) -> V:
    """It is made anew when the stamp differs. Unless it is public, `what` must name who may see it."""
    memory = _memory(campaign.pk, campaign.created_at)
    # The time bounds what a database that is restored under a running server can leave behind.
    stamp = stamp, time.monotonic() // KEPT_SECONDS
    if (found := memory.get(what)) is None or found[0] != stamp:
        found = memory[what] = stamp, make()
    value: V = found[1]
    return value


def remembered_scene(viewer: Viewer) -> Scene:
    """For the play screen, which a whole table asks for at once. Its facts are read once a change."""
    scene, campaign = Scene(viewer), viewer.campaign
    scene.take_facts(kept(campaign, "facts", campaign.public_revision, scene.public_facts))
    scene.of_the_side = kept(campaign, ("side", viewer.role), viewer.revision, dict)
    return scene
