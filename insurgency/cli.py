"""The command line behind both `manage.py` and the installed `insurgency` script."""

import gc
import io
import os
import sqlite3
import sys
import textwrap
from contextlib import suppress
from importlib.util import find_spec
from typing import Any

from django.core.management import BaseCommand, ManagementUtility
from django.db import DatabaseError, OperationalError

from insurgency.errors import HostError
from insurgency.host import container
from insurgency.paths import ROOT
from insurgency.trouble import Trouble, trouble_behind
from insurgency.version import own_version

GROUPS = {
    "Playing": ("serve", "start", "demo"),
    "Accounts": ("first_account", "changepassword"),
    "Keeping campaigns safe": (
        "backup",
        "restore",
        "after_restore",
        "export_campaign",
        "import_campaign",
        "verify",
    ),
    "Rules and reports": ("resolve", "odds", "forecast", "read_table", "report"),
    "On a server": ("web", "worker", "beat", "bot"),
}
# With Python's default of 700, the garbage collector runs several times for each page.
NEW_OBJECTS_A_COLLECTION = 10_000
OUR_APPS = ("tribes.", "operations.")
# Django's commands in `NEED_TABLES` use rows. Those in `NEED_FOLDER` only need a place for the file.
NEED_TABLES = {
    *("changepassword", "clearsessions", "createsuperuser", "dbshell", "dumpdata", "flush", "loaddata"),
    *("remove_stale_contenttypes", "runserver", "shell"),
}
NEED_FOLDER = {"inspectdb", "makemigrations", "showmigrations", "sqlflush", "sqlmigrate", "squashmigrations"}


def needs_database(name: str, command: BaseCommand) -> bool:
    """Insurgency's commands need the database, unless their class says `needs_database = False`."""
    by_default = type(command).__module__.startswith((*OUR_APPS, "axes.")) or name in NEED_TABLES
    return getattr(command, "needs_database", by_default)


class Commands(ManagementUtility):
    """Django's command runner, which prepares the database once a command's arguments are accepted."""

    def execute(self) -> None:
        # Nearly all objects made while loading live until exit, so collecting garbage now would waste time.
        gc.disable()
        super().execute()

    def fetch_command(self, subcommand: str) -> BaseCommand:
        command = super().fetch_command(subcommand)
        execute = command.execute

        def prepare_and_execute(*args: Any, **options: Any) -> Any:
            from insurgency.host import database

            gc.freeze()
            gc.set_threshold(NEW_OBJECTS_A_COLLECTION)
            gc.enable()
            if subcommand == "migrate":
                database.make_data_folder()
                with database.migrating():
                    return execute(*args, **options)
            if needs_database(subcommand, command):
                database.prepare()
            elif subcommand in NEED_FOLDER:
                database.make_data_folder()
            return execute(*args, **options)

        command.execute = prepare_and_execute  # type: ignore[method-assign]
        return command

    def main_help_text(self, commands_only: bool = False) -> str:
        if commands_only:
            return super().main_help_text(commands_only)
        lines = [f"To play, run: {self.prog_name} serve"]
        for group, names in GROUPS.items():
            lines += ["", f"{group}:"]
            lines += [
                textwrap.fill(
                    self.fetch_command(name).help,
                    100,
                    initial_indent=f"  {name:17}",
                    subsequent_indent=" " * 19,
                )
                for name in names
            ]
        return "\n".join([*lines, "", f"For a command's options: {self.prog_name} COMMAND --help"])


def explain(error: Exception) -> str:
    """Words a failure of the disk or the database for the host, whichever command met it."""
    trouble = trouble_behind(error)
    if trouble is Trouble.FULL:
        return f"The disk is full ({error}). Free some space, then run the command again."
    if trouble is Trouble.DAMAGED:
        from insurgency.host.backups import way_back

        return f"Cannot use the database: {error}. {way_back()}"
    return f"Cannot {'read or write' if isinstance(error, OSError) else 'use the database'}: {error}"


def run_tests(arguments: list[str]) -> int:
    if not (ROOT / "tests" / "conftest.py").exists() or not find_spec("pytest"):
        raise HostError("The tests run from a checkout of the source, with `python3 manage.py test`.")
    import pytest

    os.chdir(ROOT)
    # The workers take the tests one by one, in the order of tests/support/kinds.py. A later -n wins.
    return pytest.main(["--numprocesses=auto", "--maxschedchunk=1", *arguments])


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and stream.encoding.lower() != "utf-8":
            # Redirected output on Windows has a code page with no room for most names, or the QR code.
            stream.reconfigure(encoding="utf-8")
    try:
        container.leave_root()
        if sys.argv[1:2] == ["test"]:
            sys.exit(run_tests(sys.argv[2:]))
        if sys.argv[1:] in (["--version"], ["version"]):
            print(own_version())
            return
        # The variable is overwritten, since one left over from another Django project would run that project.
        os.environ["DJANGO_SETTINGS_MODULE"] = "insurgency.settings"
        Commands(sys.argv).execute()
        sys.stdout.flush()
    except HostError as error:
        sys.exit(str(error))
    except (OSError, sqlite3.DatabaseError, OperationalError) as error:
        # Python flushes standard output at exit, which would report the same failure again.
        with suppress(OSError):
            sys.stdout.close()
        sys.exit(explain(error))
    except DatabaseError as error:
        # Any database error other than damage is a bug in Insurgency, and keeps its traceback.
        if trouble_behind(error) is not Trouble.DAMAGED:
            raise
        sys.exit(explain(error))
    except KeyboardInterrupt:
        sys.exit(130)
