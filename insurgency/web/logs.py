import logging


class NameTheHostSetting(logging.Filter):
    """Django's advice for an unknown host name is a traceback and a setting that hosts cannot reach."""

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg = record.getMessage().replace("ALLOWED_HOSTS", "INSURGENCY_HOSTS")
        record.args = record.exc_info = None
        return True
