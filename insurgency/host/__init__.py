"""Running an installation: its data folder, web server and workers."""


class HostError(Exception):
    """Something that the host can mend. The command line shows the message with no traceback."""
