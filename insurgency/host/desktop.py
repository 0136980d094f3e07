"""A game that was started with a double click, and so has no terminal: finding it, stopping it, its log."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from django.conf import settings
from django.utils.translation import gettext_lazy as _
from filelock import FileLock

from insurgency.errors import HostError
from insurgency.files import written_whole
from insurgency.host import health, webserver
from insurgency.version import own_version

PORTS_TRIED = 20
# This is set only if a double click started the process. Any other is stopped the way it was started.
started_here = threading.Event()


class LastStart(msgspec.Struct, frozen=True):
    """The last start leaves its port and version in the data folder, for the next double click."""

    port: int
    version: str

    @property
    def is_older(self) -> bool:
        theirs, ours = ([int(part) for part in each.split(".")[:3]] for each in (self.version, own_version()))
        return theirs < ours


def _file(name: str) -> Path:
    return Path(settings.DATA_DIR, name)


def turn() -> FileLock:
    """Returns the lock that a process holds while it runs the game, or is about to."""
    return FileLock(_file("start.lock"), timeout=0)


def last_start() -> LastStart | None:
    try:
        return msgspec.json.decode(_file("start.json").read_bytes(), type=LastStart)
    except (OSError, msgspec.DecodeError):
        return None


def note_start(port: int) -> None:
    with written_whole(_file("start.json")) as draft:
        draft.write_bytes(msgspec.json.encode(LastStart(port, own_version())))
    _file("stop").unlink(missing_ok=True)
    started_here.set()


def free_port(wanted: int | None) -> int:
    """Picks a free port. The last one is tried first unless another is wanted, so that links keep working."""
    last = last_start()
    first = wanted or (last.port if last else 8000)
    for port in range(first, min(first + PORTS_TRIED, 65536)):
        with suppress(HostError), webserver.listen("127.0.0.1", port) as free:
            return int(free.getsockname()[1])
    words = _("Other programs are using port %(port)s and those after it. Restart the computer.")
    raise HostError.in_every_language(words, port=first)


def answers(port: int) -> bool:
    """Says whether a server replies on this port. An error counts, as its pages can explain a full disk."""
    with suppress(HostError):
        return bool(health.web_status(port))
    return False


def ask_to_stop() -> None:
    """Asks through a file, since Windows has no polite signal for a process without a window."""
    _file("stop").touch()


def is_asked_to_stop() -> bool:
    return _file("stop").exists()


@contextmanager
def output_in_log() -> Iterator[int]:
    """Sends all output to the log, unless a terminal shows it. Yields where standard output went before."""
    streams = [sys.stdout, sys.stderr]
    before = [os.dup(stream.fileno()) for stream in streams]
    if not sys.stdout.isatty():
        # On Windows the renaming fails while an editor has the log open. The log is then overwritten.
        with suppress(OSError):
            _file("log.txt").replace(_file("log-before.txt"))
        with _file("log.txt").open("wb") as log:
            for stream in streams:
                os.dup2(log.fileno(), stream.fileno())
    try:
        yield before[0]
    finally:
        for stream, descriptor in zip(streams, before, strict=True):
            with suppress(OSError):
                stream.flush()
            os.dup2(descriptor, stream.fileno())
