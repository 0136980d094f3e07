import logging

from django.db import OperationalError


def test_a_database_error_that_repeats_is_logged_once_a_minute(caplog):
    def fail(error, at):
        fields = {"levelno": logging.ERROR, "msg": str(at), "exc_info": (type(error), error, None)}
        logging.getLogger("django.request").handle(logging.makeLogRecord(fields | {"created": at}))

    away, full = OperationalError("connection refused"), OperationalError("disk full")
    for at, error in {
        1000: away,
        1001: away,
        1002: KeyError(),
        1003: KeyError(),
        1061: away,
        1062: full,
    }.items():
        fail(error, at)
    assert caplog.messages == ["1000", "1002", "1003", "1061", "1062"]
