import logging
from asyncio import CancelledError

from django.db import OperationalError

OUTAGE_REPORT_SECONDS = 60


class NameTheHostSetting(logging.Filter):
    """Replaces Django's traceback for an unknown address with advice on a setting that hosts can reach."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg = (
            record.getMessage()
            .replace("ALLOWED_HOSTS", "INSURGENCY_HOSTS, or behind a proxy to set INSURGENCY_URL")
            .replace("any trusted origins", "INSURGENCY_URL, which must be set behind a proxy")
        )
        record.args = record.exc_info = None
        return True


class SkipRequestsCutOffByStopping(logging.Filter):
    """A server that stops says how many requests it has cut off, so their tracebacks would add nothing."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.exc_info and isinstance(record.exc_info[1], CancelledError))


class ReportAnOutageOnce(logging.Filter):
    """Logs an outage only now and then, since every poll fails and the tracebacks would fill the disk."""

    def __init__(self) -> None:
        super().__init__()
        self._last = ("", 0.0)

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        if not isinstance(error, OperationalError):
            return True
        cause, reported_at = self._last
        if str(error) == cause and abs(record.created - reported_at) < OUTAGE_REPORT_SECONDS:
            return False
        self._last = (str(error), record.created)
        return True
