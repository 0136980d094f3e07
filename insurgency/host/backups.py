"""Backups of the database: when they are taken, which are kept, and putting one back."""

import hashlib
import logging
import re
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from datetime import UTC, datetime, timedelta
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import IO

from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection
from django.db.migrations.loader import MigrationLoader
from filelock import FileLock, Timeout

from insurgency.errors import BadBackup, HostError, NewerBackup
from insurgency.files import written_whole
from insurgency.host import second_folder
from insurgency.host.stopping import before_console_closes
from insurgency.trouble import Trouble, trouble_behind

logger = logging.getLogger(__name__)

# This many backups are kept of each kind. Those that the host asked for are never removed.
KEPT = {"before-upgrade": 3, "before-restore": 3}
STAMP = "%Y-%m-%d-%H%M%S-%f"
# The last automatic backup is kept from each of this many moments, hours, days, weeks and months. Only
# periods that have a backup count, so a long break in play removes none.
SPREAD = {STAMP: 3, "%F %H": 6, "%F": 7, "%G %V": 5, "%Y %m": 6}
INTERVAL = timedelta(minutes=10)
CHECK_SECONDS = 60
# Any play changes one of these tables, since it raises a counter in the campaign's row.
WATCHED = ("tribes_campaign", "tribes_account", "tribes_seat", "tribes_invitation")
FAILURES = (HostError, OSError, sqlite3.Error, Error)


def engine() -> ModuleType:
    return import_module(
        f"insurgency.host.{'sqlite' if connection.vendor == 'sqlite' else 'postgres'}_copies"
    )


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def existing(kind: str = "[a-z]*") -> list[Path]:
    """Lists the backups by kind, and oldest first within a kind."""
    return sorted(folder().glob(f"{kind}-[0-9]*{engine().SUFFIX}"))


def time_of(backup: Path) -> datetime:
    """Reads a backup's time from its name if it can, since copying a file changes the file's own date."""
    with suppress(ValueError):
        if stamp := re.search(r"\d{4}-\d\d-\d\d-\d{6}-\d{6}", backup.name):
            return datetime.strptime(stamp[0], STAMP).replace(tzinfo=UTC)
    return datetime.fromtimestamp(backup.stat().st_mtime, UTC)


def restorable() -> list[Path]:
    """Lists the backups newest first, including those that only the second folder has."""
    found = {path.name: path for path in set(existing()) - set(existing("damaged"))}
    if second := second_folder.chosen():
        with suppress(OSError):
            for part in second_folder.parts_in(second):
                found = {path.name: path for path in part.glob(f"[!.]*{engine().SUFFIX}")} | found
    return sorted(found.values(), key=time_of, reverse=True)


def way_back() -> str:
    """Words the advice for a host whose database is lost or damaged, naming the newest backup."""
    whole = set(existing()) - set(existing("damaged"))
    if not whole:
        return f"There is no backup in {folder()}. If you have one elsewhere, `restore FILE` puts it back."
    newest = max(whole, key=lambda path: path.stat().st_mtime)
    return f"To put the newest backup back, stop Insurgency and run its command `restore {newest.name}`."


def _new_path(kind: str, mark: str = "") -> Path:
    return folder() / f"{kind}-{datetime.now(UTC):{STAMP}}{mark}{engine().SUFFIX}"


def _turn() -> FileLock:
    return FileLock(Path(settings.DATA_DIR, "backups.lock"))


def _write(target: Path) -> None:
    for left_by_a_crash in folder().glob(f".*{engine().SUFFIX}.*"):
        left_by_a_crash.unlink()
    with written_whole(target) as draft:
        engine().dump(draft)


def back_up(kind: str) -> Path:
    with _turn():
        _write(target := _new_path(kind))
        if kind in KEPT:
            for old in [path for path in existing(kind) if path != target][: 1 - KEPT[kind]]:
                old.unlink()
    return target


def spread(times: list[datetime]) -> set[datetime]:
    """Picks the times of the automatic backups to keep."""
    kept = set()
    for period, count in SPREAD.items():
        last_of_each = {time.strftime(period): time for time in sorted(times)}
        kept.update(list(last_of_each.values())[-count:])
    return kept


def _automatic(place: Path | None = None) -> dict[datetime, Path]:
    """Maps times to automatic backups. It skips any dated in the future, which would hold up new ones."""
    found = {}
    for path in (place or folder()).glob(f"auto-[0-9]*{engine().SUFFIX}"):
        with suppress(ValueError):  # The host may have renamed the file.
            found[datetime.strptime(path.stem.rpartition("-")[0], f"auto-{STAMP}").replace(tzinfo=UTC)] = path
    return {time: path for time, path in found.items() if time <= datetime.now(UTC)}


def _fingerprint() -> str:
    digest = hashlib.sha256()
    with connection.cursor() as cursor:
        for table in WATCHED:
            cursor.execute(f"SELECT * FROM {table} ORDER BY id")
            digest.update(repr(cursor.fetchall()).encode())
    return digest.hexdigest()[:8]


def back_up_if_changed(at_most_every: timedelta = timedelta()) -> Path:
    """Backs up if the fingerprint in the last backup's name is out of date. Returns the newest backup."""
    with _turn():
        last = newest()
        if last and datetime.now(UTC) - time_of(last) < at_most_every:
            return last
        mark = f"-{_fingerprint()}"
        if not (last and last.stem.endswith(mark)):
            _write(last := _new_path("auto", mark))
            _thin_out(folder())
        return last


def _thin_out(place: Path) -> None:
    taken = _automatic(place)
    for time in taken.keys() - spread(list(taken)):
        taken[time].unlink()


def newest() -> Path | None:
    taken = _automatic()
    return taken[max(taken)] if taken else None


def copy_newest_to(second: Path | None) -> None:
    with _turn():
        if second and (backup := newest()):
            second_folder.copy(backup, second)
            _thin_out(second_folder.own_part(second))


def second_folder_is_behind() -> bool:
    if (second := second_folder.chosen()) and (backup := newest()):
        try:
            return not (second_folder.own_part(second) / backup.name).exists()
        except OSError:
            return True
    return False


def _look(at_most_every: timedelta = timedelta(), reported: str = "") -> str:
    """Backs up if that is due. Returns the failure, if any, and logs it unless it was `reported` already."""
    try:
        back_up_if_changed(at_most_every)
        with suppress(OSError):  # The host's pages say when the second folder is behind.
            copy_newest_to(second_folder.chosen())
    except FAILURES as error:
        if str(error) != reported:
            advice = way_back() if trouble_behind(error) is Trouble.DAMAGED else ""
            logger.error("The automatic backup failed: %s. %s", str(error).rstrip("."), advice)
        return str(error)
    finally:
        connection.close()
    return ""


def _keep_backing_up(stopping: threading.Event) -> None:
    """Checks for a due backup often, as a laptop's sleep would stretch one long wait, and again at exit."""
    failure = _look(INTERVAL)
    while not stopping.wait(CHECK_SECONDS):
        failure = _look(INTERVAL, failure)
    _look()


@contextmanager
def serving(port: int) -> Iterator[None]:
    """Takes backups while the server runs, and holds a lock that keeps `restore` from running meanwhile."""
    with ExitStack() as held:
        with suppress(Timeout):
            held.enter_context(FileLock(Path(settings.DATA_DIR, f"serving-{port}.lock"), timeout=0))
        held.enter_context(before_console_closes(_look))
        stopping = threading.Event()
        keeper = threading.Thread(target=_keep_backing_up, args=[stopping], name="backups", daemon=True)
        keeper.start()
        held.callback(keeper.join)
        held.callback(stopping.set)
        yield


def serving_port() -> int | None:
    """Returns the port of a server that is running on this data folder, if there is one."""
    for path in Path(settings.DATA_DIR).glob("serving-*.lock"):
        try:
            with FileLock(path, timeout=0):
                pass
        except Timeout:
            return int(path.stem.removeprefix("serving-"))
    return None


@contextmanager
def opened(backup: Path | IO[bytes]) -> Iterator[str]:
    """Yields the name of a database that holds a copy of the backup.

    The copy is made on this disk, since SQLite cannot be trusted with a network share.
    """
    with TemporaryDirectory(prefix="restoring-", dir=settings.DATA_DIR) as scratch:
        copy = Path(scratch, "backup")
        if not isinstance(backup, Path):
            with copy.open("wb") as file:
                shutil.copyfileobj(backup, file)
        elif not backup.is_file():
            raise HostError(f"There is no file {backup}. Backups are in {folder()}.")
        elif backup.resolve() == Path(connection.settings_dict["NAME"]).resolve():
            raise HostError(f"{backup} is the database itself. Backups are in {folder()}.")
        else:
            shutil.copyfile(backup, copy)
            # A database from another data folder has its latest play in its write-ahead log.
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{backup}-wal", f"{copy}-wal")
        with copy.open("rb") as file:
            if not file.read(100).startswith(engine().BEGINNING):
                raise BadBackup(f"it is not a backup of {connection.display_name}, which is in use here")
        with engine().loaded(copy) as name:
            yield name


@contextmanager
def upgraded(name: str) -> Iterator[None]:
    """Brings the named database up to date, and has this thread use it until the block ends."""
    connection.close()
    # Other threads share the settings and must stay on the live database, so this one gets a copy.
    live = connection.settings_dict
    connection.settings_dict = live | {"NAME": name}
    try:
        _upgrade()
        yield
    finally:
        connection.close()
        connection.settings_dict = live


def _upgrade() -> None:
    loader = MigrationLoader(connection)
    ours = {key for key in loader.applied_migrations if key[0] in ("tribes", "operations")}
    if not ours:
        raise BadBackup("it is not a backup of Insurgency")
    if ours - loader.disk_migrations.keys():
        raise NewerBackup("The backup comes from a newer Insurgency, so upgrade first. Nothing was changed.")
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _is_empty() -> bool:
    try:
        return not connection.introspection.table_names()
    except Error:
        return False
    finally:
        connection.close()


def swap_in(name: str, while_serving: bool) -> str:
    """Makes the named database the live one. Returns where the replaced one is kept, if there was one."""
    try:
        # A copy of an empty database would pass for the newest backup.
        kept = "" if _is_empty() else back_up("before-restore")
    except FAILURES as error:
        # A failure of pg_dump has no known cause. It counts as damage, as setting a database aside is safe.
        if not isinstance(error, HostError) and trouble_behind(error) is not Trouble.DAMAGED:
            raise
        if while_serving:
            # A file that is open cannot be set aside.
            raise HostError(f"The present database cannot be copied. {way_back()}") from error
        return str(engine().swap_in(name, keep_as=_new_path("damaged")))
    with engine().others_cut_off() if while_serving else nullcontext():
        engine().swap_in(name, keep_as=None)
    return str(kept)
