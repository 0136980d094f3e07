"""The one way to call Discord or a push service. `http.client` follows no redirect and logs no address."""

from collections.abc import Mapping
from contextlib import closing, suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import msgspec
from django.utils import timezone

from .failures import Failure, FailureCause, failed_connection

TIMEOUT_SECONDS = 10.0
USUAL_PAUSE_SECONDS = 60
MAX_PAUSE_SECONDS = 24 * 3600
MAX_REPLY_BYTES = 64 * 1024


class Reply(NamedTuple):
    # The status is 0 if not even that came back.
    status: int
    body: dict[str, Any]
    failure: Failure | None


def call(method: str, address: str, headers: Mapping[str, str], content: bytes | None = None) -> Reply:
    url = urlsplit(address)
    connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
    try:
        with closing(connect(url.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request(method, f"{url.path}?{url.query}".rstrip("?"), content, headers)
            response, body = connection.getresponse(), {}
            # The status stands even if the rest is cut off, or is a proxy's own page.
            with suppress(OSError, HTTPException, msgspec.DecodeError, UnicodeError):
                body = msgspec.json.decode(response.read(MAX_REPLY_BYTES), type=dict[str, Any])
    except (OSError, HTTPException) as error:
        return Reply(0, {}, failed_connection(error))
    return Reply(response.status, body, _failure(response, body) if response.status >= 300 else None)


def _failure(response: HTTPResponse, body: dict[str, Any]) -> Failure:
    if response.status == 429:
        asked = _pause(response.getheader("Retry-After", ""), body)
        return Failure(FailureCause.BUSY, timedelta(seconds=min(MAX_PAUSE_SECONDS, max(1.0, asked))))
    if response.status == 408 or response.status >= 500:
        return Failure(FailureCause.TROUBLE)
    return Failure(FailureCause.REDIRECTED if response.status < 400 else FailureCause.REFUSED)


def _pause(retry_after: str, body: dict[str, Any]) -> float:
    """Retry-After holds seconds or a date. Discord also gives the seconds in its reply's body."""
    with suppress(ValueError):
        return float(retry_after)
    with suppress(ValueError, TypeError):
        return (parsedate_to_datetime(retry_after) - timezone.now()).total_seconds()
    with suppress(ValueError, TypeError, KeyError):
        return float(body["retry_after"])
    return USUAL_PAUSE_SECONDS
