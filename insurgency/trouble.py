"""Tells the errors that come from a busy, absent or full store from those that are faults of ours."""

import errno
import sqlite3
import tempfile

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection, models
from django.utils.translation import gettext_lazy as _

# More than a round's changes take up.
ROOM_BYTES = 256 * 1024


class Trouble(models.TextChoices):
    BUSY = "busy", _("The database is busy with other work for the moment.")
    AWAY = "away", _("The database does not answer. Tell the host if this lasts.")
    FULL = "full", _("The server's disk is full, so nothing can be saved until the host makes room.")


_SQLITE = {sqlite3.SQLITE_BUSY: Trouble.BUSY, sqlite3.SQLITE_FULL: Trouble.FULL}
# A deadlock, too many connections, a lock or a statement that timed out, and a full disk.
_POSTGRES = dict.fromkeys(["40P01", "53300", "55P03", "57014"], Trouble.BUSY) | {"53100": Trouble.FULL}


def trouble_behind(error: BaseException | None) -> Trouble | None:
    """Follows the chain, since Django reports a session that it could not save as a bad request."""
    if error is None:
        return None
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Trouble.FULL
    if isinstance(error, sqlite3.OperationalError):
        # With no room for its journal, SQLite may only say that it cannot open or write a file.
        known = _SQLITE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        return known or (Trouble.FULL if trouble_behind(failure_to_write()) else None)
    if isinstance(error, OperationalError | InterfaceError) and connection.vendor == "postgresql":
        return _POSTGRES.get(getattr(error.__cause__, "sqlstate", ""), Trouble.AWAY)
    return trouble_behind(error.__cause__ or error.__context__)


def failure_to_write() -> OSError | None:
    """Tries it, since the free space that a disk reports knows nothing of quotas."""
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as probe:
            probe.write(bytes(ROOM_BYTES))
    except OSError as error:
        # Else it would lead back to the error that is being looked into.
        error.__context__ = None
        return error
    return None
