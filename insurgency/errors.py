from django.conf import settings
from django.utils import translation
from django.utils.functional import Promise


class HostError(Exception):
    """A failure that the host can mend. The command line shows the message with no traceback."""

    @classmethod
    def in_every_language(cls, words: Promise, **values: object) -> "HostError":
        """Words a failure that a double click shows, where no browser has named the reader's language."""
        versions = []
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                versions.append(str(words) % values)
        return cls("\n\n".join(versions))


class BadBackup(HostError):
    """A file that is no whole backup for this kind of database."""

    def __init__(self, cause: object) -> None:
        super().__init__(f"The backup cannot be restored: {cause}. Nothing was changed.")


class NoBackupTools(HostError):
    """PostgreSQL's client programs are missing, or are too old."""


class NewerBackup(HostError):
    """A backup that was made by a newer version of Insurgency."""
