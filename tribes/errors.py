class Refused(Exception):
    """A service declines and has changed nothing. The message says why, in the reader's language."""
