"""What is costly to make is kept in this process's memory, apart for each role, language and time zone."""

import pickle
import zlib
from collections.abc import Callable, Hashable, Mapping
from typing import TypeVar

from django.core.cache.backends.locmem import LocMemCache
from django.utils import timezone, translation

from tribes.viewers import Viewer

from .scene import Scene

K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

KEPT = LocMemCache("reused", {"TIMEOUT": 24 * 3600, "OPTIONS": {"MAX_ENTRIES": 60}})


def reused(viewer: Viewer, what: str, recipes: Mapping[K, Callable[[], V]]) -> dict[K, V]:
    """Each recipe's result, made only if the last call lacked its key. A key must change with its result."""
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
