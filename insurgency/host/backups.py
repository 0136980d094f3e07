"""Copies of the SQLite database, taken and put back with SQLite's own backup, which is safe during play."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import connection
from filelock import FileLock, Timeout

from insurgency.host import HostError
from insurgency.host.files import written_whole

logger = logging.getLogger(__name__)

# How many to keep of each kind. Those that the host asked for are never removed.
KEPT = {"daily": 7, "before-upgrade": 3, "before-restore": 3}
STAMP = "%Y-%m-%d-%H%M%S-%f"
CHECK_SECONDS = 600


def database_file() -> Path:
    if connection.vendor != "sqlite":
        raise HostError("Only an SQLite database is backed up here. For PostgreSQL, use pg_dump.")
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def existing(kind: str) -> list[Path]:
    """Oldest first."""
    return sorted(folder().glob(f"{kind}-[0-9]*.sqlite3"))


def _new_path(kind: str) -> Path:
    return folder() / f"{kind}-{datetime.now(UTC):{STAMP}}.sqlite3"


def _open_to_read(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=20))


def _is_sound(database: sqlite3.Connection) -> bool:
    return bool(database.execute("PRAGMA quick_check").fetchone() == ("ok",))


def back_up(kind: str) -> Path:
    target = _new_path(kind)
    with (
        closing(sqlite3.connect(database_file(), timeout=20)) as live,
        written_whole(target) as draft,
        closing(sqlite3.connect(draft)) as copy,
    ):
        live.backup(copy)
        # One self-contained file, with no write-ahead log to be left behind.
        copy.execute("PRAGMA journal_mode=DELETE")
        if not _is_sound(copy):
            # Copies of a damaged database must not push the good ones out.
            raise sqlite3.DatabaseError("the database is damaged")
    if kind in KEPT:
        for old in [path for path in existing(kind) if path != target][: 1 - KEPT[kind]]:
            old.unlink(missing_ok=True)
    return target


def back_up_if_due() -> None:
    now = datetime.now(UTC).timestamp()
    ages = (now - path.stat().st_mtime for path in existing("daily"))
    if not any(abs(age) < timedelta(days=1).total_seconds() for age in ages):
        back_up("daily")


def back_up_daily(stopping: threading.Event) -> None:
    """Looks often, as a laptop's sleep would stretch one long wait."""
    while not stopping.is_set():
        try:
            back_up_if_due()
        except (OSError, sqlite3.Error) as error:
            logger.error("The daily backup failed: %s", error)
        stopping.wait(CHECK_SECONDS)


@contextmanager
def serving(port: int) -> Iterator[None]:
    """Keep a restore away meanwhile. The system lets go of the lock if the process is killed."""
    with ExitStack() as held:
        with suppress(Timeout):
            held.enter_context(FileLock(Path(settings.DATA_DIR, f"serving-{port}.lock"), timeout=0))
        if connection.vendor == "sqlite":
            stopping = threading.Event()
            keeper = threading.Thread(target=back_up_daily, args=[stopping], name="backups", daemon=True)
            keeper.start()
            held.callback(keeper.join)
            held.callback(stopping.set)
        yield


def _require_no_server() -> None:
    for path in Path(settings.DATA_DIR).glob("serving-*.lock"):
        try:
            with FileLock(path, timeout=0):
                pass
        except Timeout:
            port = path.stem.removeprefix("serving-")
            raise HostError(
                f"Insurgency is running on port {port}. Stop it with Ctrl-C first. Nothing was changed."
            ) from None


def restore(backup: Path) -> Path | None:
    """Make the backup the database. Returns where the database that it replaces was put."""
    live_file = database_file()
    _require_no_server()
    if not backup.is_file():
        raise HostError(f"There is no file {backup}. Backups are in {folder()}.")
    if live_file.exists() and backup.samefile(live_file):
        raise HostError(f"{backup} is the database itself. Backups are in {folder()}.")
    # Read into memory first: the backup may be the very one that the safety copy pushes out.
    with closing(sqlite3.connect(":memory:")) as wanted:
        try:
            with _open_to_read(backup) as source:
                source.backup(wanted)
            usable = _is_sound(wanted) and wanted.execute(_OURS).fetchone()
        except sqlite3.Error:
            usable = False
        if not usable:
            raise HostError(f"{backup} is damaged, or is not an Insurgency backup. Nothing was changed.")
        replaced = _set_aside(live_file) if live_file.exists() else None
        with closing(sqlite3.connect(live_file, timeout=20)) as live:
            wanted.backup(live)
    return replaced


_OURS = "SELECT 1 FROM django_migrations WHERE app = 'tribes'"


def _set_aside(live_file: Path) -> Path:
    try:
        return back_up("before-restore")
    except sqlite3.OperationalError:
        raise  # Busy, or a full disk: the database itself may be fine.
    except sqlite3.DatabaseError:
        kept = _new_path("damaged")
        for suffix in ("", "-wal", "-shm"):
            if (part := Path(f"{live_file}{suffix}")).exists():
                part.replace(f"{kept}{suffix}")
        return kept
