"""Running an installation: its data folder, web server and workers."""

import sys


def switch_seconds(platform: str = sys.platform) -> float:
    """How long a busy thread, such as a forecast, keeps the others waiting after each query or read.

    Windows waits in whole milliseconds, so a thread that asks for less spins.
    """
    return 0.001 if platform == "win32" else 0.0002
