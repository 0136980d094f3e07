"""The one cache, for what is costly to make from a scene.

Each process has it in its own memory, so that no secret goes to Redis and pages work without Redis.
"""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from hashlib import sha256
from threading import Lock
from typing import Concatenate, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import LRUCache
from django.utils import timezone, translation

from tribes.models import Campaign

from .scene import Scene

P = ParamSpec("P")
V = TypeVar("V")

# Bytes are limited too, since one entry may be a whole book, and each language and time zone has its own.
MAX_ENTRIES, MAX_BYTES = 200, 100_000_000
# The key leaves out the counters, which also count what a role cannot see, and uses the role's revision.
_COLUMNS = [each.attname for each in Campaign._meta.fields if not each.name.endswith(("_revision", "_talk"))]
_locks: WeakValueDictionary[str, Lock] = WeakValueDictionary()
# A small entry counts as its share of the room, so that one limit bounds both bytes and entries.
_entries = LRUCache[str, bytes](MAX_BYTES, getsizeof=lambda entry: max(len(entry), MAX_BYTES // MAX_ENTRIES))
# This lock guards the two mappings above, and is never held while a value is made.
_guard = Lock()


def cached(make: Callable[Concatenate[Scene, P], V]) -> Callable[Concatenate[Scene, P], V]:
    """Keep the result of a module's function until anything changes that it can depend on.

    The function gets the scene without a seat, since everyone in the role shares its result. Its other
    arguments must be numbers or text.
    """

    @wraps(make)
    def reuse(scene: Scene, /, *args: P.args, **named: P.kwargs) -> V:
        viewer, state = scene.viewer, _state_of(scene)
        call = make.__module__, make.__qualname__, args, named
        reader = viewer.ref, viewer.role, translation.get_language(), timezone.get_current_timezone_name()
        key = sha256(ascii((call, reader)).encode()).hexdigest()
        # All pages of a table refresh at the same moment, so the others wait while the first makes the value.
        with _guard:
            lock = _locks.setdefault(key, Lock())
        with lock:
            made_in, packed = _look_up(key)
            if made_in == state:
                return cast(V, pickle.loads(zlib.decompress(packed)))
            value = make(scene.seen_by(viewer.role), *args, **named)
            # A scene that has outlived its snapshot may have read parts of a later revision.
            if scene.is_current():
                _store(key, state, zlib.compress(pickle.dumps(value), 1))
            return value

    return reuse


def _look_up(key: str) -> tuple[object, bytes]:
    with _guard:
        entry = _entries.get(key)
    return pickle.loads(entry) if entry else (None, b"")


def _store(key: str, state: object, packed: bytes) -> None:
    entry = pickle.dumps((state, packed))
    # The cache refuses an entry that is larger than all of its room.
    with _guard, suppress(ValueError):
        _entries[key] = entry


def _state_of(scene: Scene) -> object:
    """Return all that a cached value can depend on.

    The last event's time is included because a restored database repeats its revisions, and the deadline
    because it passes without any write.
    """
    columns = [getattr(scene.campaign, name) for name in _COLUMNS]
    return columns, scene.viewer.revision, scene.last_event_at, scene.deadline, scene.is_overdue


def forget_everything() -> None:
    with _guard:
        _entries.clear()
