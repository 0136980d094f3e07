"""SQLite has one write lock for all campaigns, so reads take none, and long writes go in batches."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, TypeVar

from django.db import connections

from insurgency.web.middleware import Handler

T = TypeVar("T")

BATCH = 500
_BEGIN_READING = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query in the block sees the database of one moment, and no lock is taken.

    A write or a transaction ends that moment, since it must see the present. The next read begins another.
    """
    database = connections["default"]
    if database.in_atomic_block or "set_autocommit" in vars(database):
        yield
        return
    is_open, set_autocommit = False, database.set_autocommit

    def close() -> None:
        nonlocal is_open
        was_open, is_open = is_open, False
        if was_open and database.connection:
            with database.wrap_database_errors:
                database.connection.commit()

    def before_a_query(execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        nonlocal is_open
        if not sql.startswith("SELECT"):
            close()
        elif not (is_open or database.in_atomic_block):
            with database.wrap_database_errors:
                database.connection.execute(_BEGIN_READING[database.vendor])
            is_open = True
        return execute(sql, *arguments)

    def before_a_transaction(*arguments: Any, **named: Any) -> None:
        close()
        set_autocommit(*arguments, **named)

    # Django has no hook for the start of a transaction, but begins each one by calling `set_autocommit`.
    vars(database)["set_autocommit"] = before_a_transaction
    try:
        with database.execute_wrapper(before_a_query):
            yield
    finally:
        del vars(database)["set_autocommit"]
        close()


def renew_snapshot() -> None:
    """Call this after waiting for another request, to see what that request wrote."""
    database = connections["default"]
    if database.connection and not database.in_atomic_block:
        database.set_autocommit(True)


def middleware(get_response: Handler) -> Handler:
    """Each request is read from one snapshot, so that no page shows parts of two states."""
    return snapshot()(get_response)


def in_batches(write: Callable[[list[T]], object], rows: Iterable[T], size: int = BATCH) -> None:
    """Each batch is written in its own transaction, and prepared outside it."""
    rest = iter(rows)
    while batch := list(islice(rest, size)):
        began = time.monotonic()
        write(batch)
        if len(batch) == size:
            # The pause lets other writers in. SQLite keeps no queue, so they must find the lock free.
            time.sleep(time.monotonic() - began)
