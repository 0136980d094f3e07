"""Long work that holds up nobody. SQLite has one write lock for all campaigns."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from django.db import connection, transaction

T = TypeVar("T")

BATCH = 500


@contextmanager
def snapshot() -> Iterator[None]:
    """For reading only: every query sees the database of one moment, and no lock is taken."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            yield
    else:
        # Django's own transactions begin IMMEDIATE here, which takes the lock.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")


def in_batches(write: Callable[[list[T]], object], rows: Iterable[T], size: int = BATCH) -> None:
    """Each batch is a transaction of its own. The next is made ready outside it."""
    rest = iter(rows)
    while batch := list(islice(rest, size)):
        began = time.monotonic()
        write(batch)
        if len(batch) == size:
            # SQLite keeps no queue: a waiting writer gets in only if it finds the lock free as it looks.
            time.sleep(time.monotonic() - began)
