"""A host who starts with a double click cannot type `restore`, and a damaged database can show no page.

So one double click says what is wrong, and the next puts the newest backup back.
"""

from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext_lazy as _

from insurgency.errors import BadBackup, HostError
from insurgency.host import backups, second_folder
from insurgency.trouble import DAMAGED, find_fault

from .services import restore

OFFER = _(
    "The file with your campaigns is damaged or missing. Start Insurgency once more to go back to the "
    "newest whole backup. The last one was taken on %(time)s. Passwords keep working, but players without "
    "one may need a new link. A damaged file is kept in %(folder)s."
)
NO_BACKUP = _(
    "The file with your campaigns is damaged or missing, and there is no whole backup. Rename the folder "
    "%(folder)s, and start Insurgency again. Its first page also takes a backup that you have downloaded."
)


def rescue_if_damaged(*, by_hand: bool) -> None:
    """A start with the computer is not `by_hand`. Nobody may be watching it, so it restores nothing."""
    offered = Path(settings.DATA_DIR, "restore-offered")
    if connection.vendor != "sqlite" or not (fault := find_fault()):
        offered.unlink(missing_ok=True)
        return
    own = _own_backups()
    if not own and fault != DAMAGED:
        return  # With no database and no backup, this is the first start.
    if own and not (by_hand and offered.exists()):
        if by_hand:
            offered.touch()
        time = f"{backups.time_of(own[0]):%Y-%m-%d %H:%M} UTC"
        raise HostError.in_every_language(OFFER, time=time, folder=backups.folder())
    for backup in own:
        # A newer version's backup raises another error, since passing over it would lose its play.
        with suppress(BadBackup):
            restore(backup)
            offered.unlink()
            return
    raise HostError.in_every_language(NO_BACKUP, folder=settings.DATA_DIR)


def _own_backups() -> list[Path]:
    """List this installation's backups, newest first. The second folder may also hold others."""
    second = second_folder.chosen()
    places = backups.folder(), second and second_folder.own_part(second)
    return [backup for backup in backups.restorable() if backup.parent in places]
