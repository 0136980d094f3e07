"""Django's cache in memory limits only its number of entries, and one entry may be a whole book."""

from collections import OrderedDict
from threading import Lock
from typing import Any

from django.core.cache.backends.locmem import LocMemCache

MAX_BYTES = 100_000_000


class BoundedCache(LocMemCache):
    """Drops the entries that were used longest ago once all of them together exceed `MAX_BYTES`."""

    # Django keeps the entry that was used last at the front.
    _cache: OrderedDict[str, bytes]
    _expire_info: dict[str, float | None]
    _lock: Lock

    def set(self, *args: Any, **named: Any) -> None:
        super().set(*args, **named)
        with self._lock:
            while sum(map(len, self._cache.values())) > MAX_BYTES:
                key, _ = self._cache.popitem()
                del self._expire_info[key]
