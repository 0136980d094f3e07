"""Lets the container image use its volume. INSURGENCY_IMAGE_USER holds the number of the image's user."""

import os
import sys
from contextlib import suppress

from insurgency import environment


def leave_root() -> None:
    """Gives the volume to the image's user and becomes that user, as platforms mount volumes as root's."""
    named = environment.text("INSURGENCY_IMAGE_USER")
    if sys.platform == "win32" or not named or os.geteuid() != 0:
        return
    user = int(named)
    # A network share may refuse `chown` and still let the user write, so a failure is no reason to stop.
    with suppress(OSError):
        for _, _, files, folder in os.fwalk(environment.data_dir()):
            for name in [".", *files]:
                os.chown(name, user, user, dir_fd=folder, follow_symlinks=False)
    os.setgroups([])
    os.setgid(user)
    os.setuid(user)


def warn_without_volume() -> None:
    data = environment.data_dir()
    if environment.text("INSURGENCY_IMAGE_USER") and not any(
        map(os.path.ismount, [data, *data.parents][:-1])
    ):
        warning = f"No volume is mounted at {data}, so every campaign will be lost with this container."
        print(warning, file=sys.stderr, flush=True)
