"""Keeps every web process from answering while the host restores a backup in the browser."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from filelock import FileLock, Timeout

from insurgency.trouble import Trouble
from insurgency.web.errors import unavailable
from insurgency.web.middleware import Handler


def _sign() -> Path:
    return Path(settings.DATA_DIR, "paused")


def _lock(timeout: float = -1) -> FileLock:
    return FileLock(_sign().with_suffix(".lock"), timeout=timeout)


@contextmanager
def paused() -> Iterator[None]:
    with _lock():
        _sign().touch()
        try:
            yield
        finally:
            _sign().unlink()


def _is_paused() -> bool:
    """Checks the cheap marker file first. The lock then shows whether a killed process left it behind."""
    if not _sign().exists():
        return False
    try:
        with _lock(timeout=0):
            _sign().unlink(missing_ok=True)
    except Timeout:
        return True
    return False


def middleware(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponseBase:
        if not _is_paused():
            return get_response(request)
        # The form is not offered again: it belongs to play that is being undone, and may hold a password.
        return unavailable(request, Trouble.RESTORING, send_again=False)

    return respond
