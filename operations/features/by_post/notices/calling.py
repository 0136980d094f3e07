"""The one way to call Discord or a push service. `http.client` follows no redirect and logs no address."""

from collections.abc import Mapping
from contextlib import closing, suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgspec
from django.utils import timezone

from .failures import Failure, FailureCause

TIMEOUT_SECONDS = 10.0
USUAL_PAUSE_SECONDS = 60
MAX_PAUSE_SECONDS = 24 * 3600
MAX_REPLY_BYTES = 64 * 1024
NO_REPLY = (OSError, HTTPException)


class Reply(NamedTuple):
    status: int
    retry_after: str
    body: dict[str, Any]

    @property
    def failure(self) -> Failure | None:
        if self.status == 429:
            return Failure(
                FailureCause.BUSY, timedelta(seconds=min(MAX_PAUSE_SECONDS, max(1.0, self._pause())))
            )
        if self.status == 408 or self.status >= 500:
            return Failure(FailureCause.TROUBLE)
        return (
            None
            if self.status < 300
            else Failure(FailureCause.REDIRECTED if self.status < 400 else FailureCause.REFUSED)
        )

    def _pause(self) -> float:
        """Retry-After holds seconds or a date. Discord also gives the seconds in its reply's body."""
        with suppress(ValueError):
            return float(self.retry_after)
        with suppress(ValueError, TypeError):
            return (parsedate_to_datetime(self.retry_after) - timezone.now()).total_seconds()
        with suppress(ValueError, TypeError, KeyError):
            return float(self.body["retry_after"])
        return USUAL_PAUSE_SECONDS


def call(method: str, address: str, headers: Mapping[str, str], content: bytes | None = None) -> Reply:
    """Make one request, and raise one of `NO_REPLY` if not even a status comes back."""
    url = urlsplit(address)
    connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
    with closing(connect(url.netloc, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request(method, f"{url.path}?{url.query}".rstrip("?"), content, headers)
        response, body = connection.getresponse(), {}
        # The status stands even if the rest is cut off, or is a proxy's own page.
        with suppress(*NO_REPLY, msgspec.DecodeError, UnicodeError):
            body = msgspec.json.decode(response.read(MAX_REPLY_BYTES), type=dict[str, Any])
        return Reply(response.status, response.getheader("Retry-After", ""), body)
