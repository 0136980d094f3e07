"""Posting to a Discord webhook, with `http.client`: it follows no redirect and logs no address."""

import json
import re
from contextlib import closing, suppress
from datetime import timedelta
from email.utils import parsedate_to_datetime
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import urlsplit

from django.utils import timezone

from .addresses import is_allowed
from .failures import Cause, Failure
from .wording import Message, deadline_line

MAX_LENGTH = 2000
TIMEOUT_SECONDS = 10.0
USUAL_PAUSE_SECONDS = 60
MAX_PAUSE_SECONDS = 24 * 3600
_NO_LINK_PREVIEWS = 1 << 2
# Markdown, mentions and :emoji: anywhere, the colon of a link, and a list's mark at the start.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]@#]|:(?=\S)|^-|(?<=^\d)\.")


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def length(text: str) -> int:
    """An emoji counts as two, which is safe whichever way the receiver counts."""
    return len(text.encode("utf-16-le")) // 2


def content(message: Message) -> str:
    """Lines that do not fit give way to an ellipsis. The heading, the deadline and the link always stay."""
    lines, end = [f"**{escape(message.subject)}**"], [f"<{message.link}>"]
    if message.deadline:
        # Discord shows this in each reader's own zone.
        stamp = int(message.deadline.timestamp())
        end.insert(0, deadline_line(f"<t:{stamp}:F> (<t:{stamp}:R>)"))
    for line in map(escape, message.lines):
        if length("\n".join([*lines, line, "…", *end])) > MAX_LENGTH:
            lines.append("…")
            break
        lines.append(line)
    return "\n".join([*lines, *end])


def post(address: str, text: str) -> Failure | None:
    if not is_allowed(address):
        return Failure(Cause.NOT_ALLOWED)
    url = urlsplit(address)
    # Without `wait`, Discord reports success even for a message that it fails to save.
    target = f"{url.path}?{url.query}{'&' if url.query else ''}wait=true"
    body = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
    headers = {"Content-Type": "application/json", "User-Agent": "Insurgency"}
    connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
    try:
        with closing(connect(url.netloc, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("POST", target, json.dumps(body).encode(), headers)
            return _failure(connection.getresponse())
    except TimeoutError:
        return Failure(Cause.SLOW)
    except (OSError, HTTPException):
        return Failure(Cause.UNREACHABLE)


def _failure(response: HTTPResponse) -> Failure | None:
    status = response.status
    if status == 429:
        seconds = min(MAX_PAUSE_SECONDS, max(1.0, _asked_pause(response)))
        return Failure(Cause.BUSY, timedelta(seconds=seconds))
    if status in (401, 404):
        return Failure(Cause.GONE)
    if status == 408 or status >= 500:
        return Failure(Cause.TROUBLE)
    return None if status < 300 else Failure(Cause.REDIRECTED if status < 400 else Cause.REFUSED)


def _asked_pause(response: HTTPResponse) -> float:
    header = response.getheader("Retry-After", "")
    with suppress(ValueError):
        return float(header)
    with suppress(ValueError, TypeError):
        return (parsedate_to_datetime(header) - timezone.now()).total_seconds()
    with suppress(ValueError, TypeError, KeyError):
        return float(json.loads(response.read(4096))["retry_after"])
    return USUAL_PAUSE_SECONDS
