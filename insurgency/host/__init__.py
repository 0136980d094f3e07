"""Running an installation: its data folder, web server and workers."""

# How long a busy thread, such as a forecast, keeps the others waiting after each of their queries or reads.
SWITCH_SECONDS = 0.0002


class HostError(Exception):
    """Something that the host can mend. The command line shows the message with no traceback."""


class BadBackup(HostError):
    """Why a file cannot be restored."""


class NoBackupTools(HostError):
    """PostgreSQL's client programs are missing, or are too old."""
