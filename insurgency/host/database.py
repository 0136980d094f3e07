"""Brings the data folder and the database up to date, once, however many processes start together."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext_lazy as _
from filelock import FileLock

from insurgency.errors import HostError, NoBackupTools
from insurgency.files import make_private_folder
from insurgency.host import backups
from insurgency.translation.catalogues import compile_catalogues
from insurgency.trouble import find_fault

MIGRATION_LOCK = 0x1A5_0001  # The number is arbitrary, but every process must use the same one.


def make_data_folder() -> None:
    try:
        make_private_folder(settings.DATA_DIR)
        compile_catalogues(settings.CACHE_DIR)
    except OSError as error:
        raise HostError(
            f"Cannot write to the data folder {settings.DATA_DIR}: {error.strerror or error}. "
            "Make room there, or set INSURGENCY_DATA to a folder of your own."
        ) from error


def prepare() -> None:
    make_data_folder()
    with migrating() as needed:
        if needed:
            print("Preparing the database...", file=sys.stderr, flush=True)
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def refuse_if_damaged() -> None:
    """Keeps a server from starting on a damaged database, since play on one cannot be backed up."""
    if fault := find_fault():
        raise HostError(f"Insurgency has not started, as {fault}. {backups.way_back()}")


def refuse_if_newer() -> None:
    """Refuses a database of a newer version, since the old download can still be clicked after an upgrade."""
    _connect()
    loader = MigrationExecutor(connection).loader
    if loader.applied_migrations.keys() - loader.disk_migrations.keys():
        words = _("Your campaigns were last opened by a newer Insurgency. Start that one instead.")
        raise HostError.in_every_language(words)


@contextmanager
def migrating() -> Iterator[bool]:
    """Holds the lock for migrating, backs up before an upgrade, and yields whether migrations are pending."""
    _connect()
    with _alone():
        executor = MigrationExecutor(connection)
        if not executor.loader.applied_migrations and backups.existing():
            raise HostError(
                f"The database is missing or empty, but there are backups of it. {backups.way_back()} "
                f"To start anew instead, move the folder {backups.folder()} elsewhere."
            )
        pending = bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
        if pending and executor.loader.applied_migrations:
            try:
                print(f"Backed up the database to {backups.back_up('before-upgrade')}", file=sys.stderr)
            except NoBackupTools as error:
                # A host without PostgreSQL's client programs is assumed to back up in some other way.
                print(f"Upgrading without a backup: {error}", file=sys.stderr)
        yield pending


def _connect() -> None:
    try:
        # Two processes that switch a new SQLite file to WAL at once would fail rather than wait.
        with FileLock(settings.DATA_DIR / "database.lock"):
            connection.ensure_connection()
            connection.introspection.table_names()
    except DatabaseError as error:
        if connection.vendor == "sqlite":
            where = connection.settings_dict["NAME"]
            advice = f"The disk may be full, or the database damaged. {backups.way_back()}"
            raise HostError(f"Cannot open the database {where}: {error}. {advice}") from error
        raise HostError(f"Cannot reach the database that DATABASE_URL names: {error}") from error


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "database.lock"):
            yield
        return
    # Processes on PostgreSQL may share no folder, so they lock in the database. Closing releases the lock.
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
    try:
        yield
    finally:
        connection.close()
