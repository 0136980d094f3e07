"""Copies of an SQLite database, made with SQLite's own backup, which is safe during play."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path

from django.db import connection

from insurgency.errors import BadBackup
from insurgency.trouble import Trouble, require_sound, trouble_behind

SUFFIX = ".sqlite3"
BEGINNING = b"SQLite format 3\0"


def database_file() -> Path:
    return Path(connection.settings_dict["NAME"])


def _open(path: Path | str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=20))


def dump(target: Path) -> None:
    with _open(database_file()) as live, _open(target) as copy:
        live.backup(copy)
        # This makes the copy one self-contained file, with no write-ahead log to leave behind.
        copy.execute("PRAGMA journal_mode=DELETE")
        # The copy is checked, so that copies of a damaged database never push the good ones out.
        require_sound(copy)


@contextmanager
def loaded(copy: Path) -> Iterator[str]:
    """Yields the name of a database that holds this backup."""
    try:
        with _open(copy) as database:
            require_sound(database)
    except sqlite3.DatabaseError as error:
        if trouble_behind(error) is Trouble.DAMAGED:
            raise BadBackup(error) from error
        raise
    yield str(copy)


def swap_in(name: str, keep_as: Path | None) -> str:
    """Makes the named database the live one. With `keep_as`, returns where the present one has gone."""
    live_file = database_file()
    if keep_as:
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{live_file}{suffix}")).exists():
                part.replace(f"{keep_as}{suffix}")
    with _open(name) as wanted, _open(live_file) as live:
        wanted.backup(live)
    return str(keep_as or "")


# On SQLite the swap is one transaction, which other connections wait for.
others_cut_off = nullcontext


def last_id(table: str) -> int:
    with connection.cursor() as cursor:
        cursor.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", [table])
        return int(cursor.fetchone()[0])


def set_last_id(table: str, last: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])
