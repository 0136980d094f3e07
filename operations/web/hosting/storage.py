"""Where the data is, how much room it takes, and whether it is whole. Nothing here is about one campaign."""

import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.utils.translation import gettext as _

from insurgency import environment
from insurgency.host import backups
from insurgency.trouble import Trouble, failure_to_write, find_fault
from tribes.errors import Refused

MEGABYTE = 1024**2
LITTLE_ROOM = 500 * MEGABYTE


def _database_bytes() -> int:
    if connection.vendor == "sqlite":
        return Path(connection.settings_dict["NAME"]).stat().st_size
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def _in_megabytes(size: int) -> int:
    """Sizes are rounded up, since exact ones would show how much the other side has written in secret."""
    return -(-size // MEGABYTE)


def context(request: HttpRequest) -> dict[str, Any]:
    free = shutil.disk_usage(settings.DATA_DIR).free
    return {
        "folder": settings.DATA_DIR,
        "database": connection.display_name,
        "variables": [name for name in ("INSURGENCY_DATA", "DATABASE_URL") if environment.text(name)],
        "database_megabytes": _in_megabytes(_database_bytes()),
        "backup_megabytes": _in_megabytes(sum(path.stat().st_size for path in backups.existing())),
        "free_gigabytes": free / 1024 / MEGABYTE,
        "is_nearly_full": free < LITTLE_ROOM,
    }


def test(request: HttpRequest) -> str:
    if find_fault():
        raise Refused("damaged", _("The database is damaged. Restore a backup."))
    if failure_to_write():
        raise Refused("full", Trouble.FULL.label)
    return _("The database is whole, and the disk takes new data.")
