"""A second place for backups, such as a folder that a cloud service keeps in step, or a USB stick."""

import os
import shutil
from pathlib import Path

from django.utils.crypto import salted_hmac

from insurgency.files import written_whole

from .stored import stored

_PREFIX = "insurgency-backups-"


def own_part(folder: Path) -> Path:
    """Each installation writes to a folder of its own there, so it never clears away another's backups."""
    return folder / f"{_PREFIX}{salted_hmac(__name__, 'installation').hexdigest()[:6]}"


def chosen() -> Path | None:
    return Path(stored().second_folder) if stored().second_folder else None


def copy(backup: Path, folder: Path) -> None:
    """Copies a backup to the second folder. A missing folder is not made, as its drive may be unplugged."""
    target = own_part(folder) / backup.name
    target.parent.mkdir(mode=0o700, exist_ok=True)
    if not target.exists():
        for left_by_a_crash in target.parent.glob(f".*{backup.suffix}.*"):
            left_by_a_crash.unlink()
        with written_whole(target) as draft:
            shutil.copyfile(backup, draft)


def parts_in(folder: Path) -> list[Path]:
    """Lists every installation's folder there, so that a new computer finds the old one's backups."""
    return sorted(folder.glob(f"{_PREFIX}*"))


def suggestions() -> list[Path]:
    """Lists the folders of the usual cloud services that this computer has."""
    names = ("OneDrive", "Dropbox", "iCloudDrive", "Google Drive", "Nextcloud")
    usual = [Path.home() / name for name in (*names, "Library/Mobile Documents/com~apple~CloudDocs")]
    if onedrive := os.environ.get("ONEDRIVE"):
        usual.insert(0, Path(onedrive))
    return [folder for folder in dict.fromkeys(usual) if is_there(folder)]


def is_there(folder: Path) -> bool:
    try:
        return folder.is_absolute() and folder.is_dir()
    except OSError:
        return False
