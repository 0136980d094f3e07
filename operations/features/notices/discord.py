"""Posting to a Discord webhook, with `http.client`: it follows no redirect and logs no address."""

import json
import re
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import timedelta
from email.utils import parsedate_to_datetime
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import Any
from urllib.parse import urlencode, urlsplit

import msgspec
from django.utils import timezone
from django.utils.encoding import iri_to_uri

from insurgency.host.address import site_url
from insurgency.version import own_version

from .addresses import is_allowed, versioned, with_query
from .failures import Cause, Failure, failed_connection
from .wording import Message, deadline_line

MAX_LENGTH = 2000
MAX_THREAD_NAME = 100
MAX_ANSWER_BYTES = 64 * 1024
TIMEOUT_SECONDS = 10.0
USUAL_PAUSE_SECONDS = 60
MAX_PAUSE_SECONDS = 24 * 3600
_NO_LINK_PREVIEWS = 1 << 2
# Discord's error codes.
_UNKNOWN_THREAD, _LOCKED_THREAD, _FORUM_NEEDS_A_THREAD = 10003, 160005, 220001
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


@dataclass(frozen=True)
class Opened:
    """The message went to a forum, and opened the thread to which the next ones go."""

    forum: str
    thread: str


@dataclass(frozen=True)
class _Answer:
    status: int
    retry_after: str
    body: dict[str, Any]


def post(address: str, text: str, thread_name: str) -> Failure | Opened | None:
    if not is_allowed(address):
        return Failure(Cause.NOT_ALLOWED)
    message = {"content": text, "allowed_mentions": {"parse": []}, "flags": _NO_LINK_PREVIEWS}
    try:
        answer = _call(address, message)
        if answer.body.get("code") == _FORUM_NEEDS_A_THREAD:
            answer = _call(address, message | {"thread_name": _cut(thread_name, MAX_THREAD_NAME)})
            if thread := answer.body.get("channel_id"):
                return Opened(address, with_query(address, urlencode({"thread_id": thread})))
    except (OSError, HTTPException) as error:
        return failed_connection(error)
    return _failure(answer)


def _cut(text: str, limit: int) -> str:
    return " ".join(text.split()).encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")


def _call(address: str, message: dict[str, Any]) -> _Answer:
    # Without `wait`, Discord reports success even for a message that it fails to save.
    url = urlsplit(with_query(versioned(address), "wait=true"))
    # Discord may block a client that names itself in any other form.
    agent = f"DiscordBot ({iri_to_uri(site_url())}, {own_version()})"
    headers = {"Content-Type": "application/json", "User-Agent": agent}
    connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
    with closing(connect(url.netloc, timeout=TIMEOUT_SECONDS)) as connection:
        connection.request("POST", f"{url.path}?{url.query}", json.dumps(message).encode(), headers)
        response, body = connection.getresponse(), {}
        # The status stands even if the rest is cut off, or is a proxy's own page.
        with suppress(OSError, HTTPException, msgspec.DecodeError, UnicodeError):
            body = msgspec.json.decode(response.read(MAX_ANSWER_BYTES), type=dict[str, Any])
        return _Answer(response.status, response.getheader("Retry-After", ""), body)


def _failure(answer: _Answer) -> Failure | None:
    status = answer.status
    if status == 429:
        seconds = min(MAX_PAUSE_SECONDS, max(1.0, _asked_pause(answer)))
        return Failure(Cause.BUSY, timedelta(seconds=seconds))
    if answer.body.get("code") in (_UNKNOWN_THREAD, _LOCKED_THREAD):
        return Failure(Cause.THREAD)
    if status in (401, 404):
        return Failure(Cause.GONE)
    if status == 408 or status >= 500:
        return Failure(Cause.TROUBLE)
    return None if status < 300 else Failure(Cause.REDIRECTED if status < 400 else Cause.REFUSED)


def _asked_pause(answer: _Answer) -> float:
    with suppress(ValueError):
        return float(answer.retry_after)
    with suppress(ValueError, TypeError):
        return (parsedate_to_datetime(answer.retry_after) - timezone.now()).total_seconds()
    with suppress(ValueError, TypeError, KeyError):
        return float(answer.body["retry_after"])
    return USUAL_PAUSE_SECONDS
