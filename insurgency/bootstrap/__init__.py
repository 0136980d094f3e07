"""Sets up `.venv` in a bare checkout. No dependency exists yet, so use only the standard library."""

import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import distributions
from importlib.util import find_spec
from pathlib import Path

from insurgency.bootstrap.interpreter import IS_32_BIT, is_sound
from insurgency.paths import ROOT

VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
STAMP = VENV / "insurgency.stamp"
ON_32_BITS = (
    "\nThis is a 32-bit Python, for which some packages have to be compiled. On a Raspberry Pi, first run:\n"
    "  sudo apt install build-essential python3-dev libffi-dev libjpeg-dev zlib1g-dev\n"
    "Elsewhere, install a 64-bit Python."
)


def enter_environment(arguments: list[str]) -> None:
    """Returns at once if the dependencies are installed. Otherwise runs the command again in `.venv`."""
    dev = arguments[:1] == ["test"]
    if _has_project(dev):
        return
    current = _is_current(dev)
    try:
        if not current:
            _set_up(dev)
    except KeyboardInterrupt:
        sys.exit("\nSet-up was interrupted. Run the same command again to finish it.")
    except (OSError, sqlite3.Error, subprocess.CalledProcessError) as error:
        cause = "see the messages above" if isinstance(error, subprocess.CalledProcessError) else error
        sys.exit(
            f"Set-up failed: {cause}\nIt needs an internet connection and the right to write to {VENV}. "
            f"Run the same command again to retry.{ON_32_BITS if IS_32_BIT else ''}"
        )
    if not current or Path(sys.prefix).resolve() != VENV.resolve():
        _run_inside(arguments)


def _has_project(dev: bool) -> bool:
    installed = any(distributions(name="insurgency")) and find_spec("django") is not None
    return installed and (not dev or find_spec("pytest_django") is not None)


def _stamp(dev: bool) -> str:
    """Describes a finished set-up. " dev" goes last, so one with test tools also counts as a plain one."""
    return hashlib.sha256((ROOT / "uv.lock").read_bytes()).hexdigest() + (" dev" if dev else "")


def _is_current(dev: bool) -> bool:
    return STAMP.exists() and STAMP.read_text().startswith(_stamp(dev)) and is_sound(VENV, PYTHON)


def _set_up(dev: bool) -> None:
    from insurgency.bootstrap.install import install, say

    # A second command that is started during set-up waits here. The standard library has no other lock that
    # works on every system. SQLite ignores Ctrl-C while it waits, so each wait is short.
    with closing(sqlite3.connect(ROOT / ".venv.lock", timeout=0.5)) as lock:
        while _is_held_by_another(lock):
            pass
        if _is_current(dev):
            return
        say(f"Setting up Insurgency in {VENV}. This happens once, and again after an update.")
        STAMP.unlink(missing_ok=True)
        install(VENV, PYTHON, dev=dev)
        STAMP.write_text(_stamp(dev))
        say("Set-up is done.\n")


def _is_held_by_another(lock: sqlite3.Connection) -> bool:
    """Takes the lock if it is free. On a network drive that has no locks, nobody holds it."""
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _run_inside(arguments: list[str]) -> None:
    command = [str(PYTHON), str(ROOT / "manage.py"), *arguments]
    if sys.platform == "win32":
        # Windows cannot replace a process. Ctrl-C reaches the child by itself, and this one waits for it.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)
