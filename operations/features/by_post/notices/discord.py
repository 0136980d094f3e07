"""Posting to Discord, by webhook or as the bot."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.utils.encoding import iri_to_uri
from urllib3 import encode_multipart_formdata

from insurgency.host.address import site_url
from insurgency.host.stored import discord_token
from insurgency.version import own_version

from .addresses import is_allowed, versioned, with_query
from .calling import Reply, call
from .discord_text import cut, escape, fitted
from .failures import Failure, FailureCause
from .wording import NoticeText, deadline_line

MAX_DESCRIPTION = 4096
MAX_THREAD_NAME = 100
_NO_LINK_PREVIEWS = 1 << 2
_RESISTANCE_RED = 0xA3330F
_PICTURE = "valley.png"
# Discord answers with these error codes.
_FORUM_NEEDS_A_THREAD = 220001
_CAUSES = {10003: FailureCause.THREAD, 160005: FailureCause.THREAD, 40067: FailureCause.TAG}


def deadline_words(deadline: datetime) -> str:
    """Discord shows this timestamp in each reader's own time zone."""
    stamp = int(deadline.timestamp())
    return deadline_line(f"<t:{stamp}:F> (<t:{stamp}:R>)")


def content(message: NoticeText, users: Sequence[str] = ()) -> str:
    end = [" ".join(f"<@{user}>" for user in users)] if users else []
    end += [deadline_words(message.deadline)] if message.deadline else []
    return fitted(
        [f"**{escape(message.subject)}**", *map(escape, message.lines)], [*end, f"<{message.link}>"]
    )


@dataclass(frozen=True)
class Payload:
    fields: dict[str, Any]
    png: bytes = b""


def post_of(message: NoticeText, users: Sequence[str] = ()) -> Payload:
    """Only these `users` can be mentioned, whatever the text holds."""
    mentions = {"allowed_mentions": {"parse": [], **({"users": list(users)} if users else {})}}
    if message.picture is None:
        return Payload({"content": content(message, users), "flags": _NO_LINK_PREVIEWS, **mentions})
    embed = {
        "description": fitted(map(escape, message.lines), room=MAX_DESCRIPTION),
        "color": _RESISTANCE_RED,
        "image": {"url": f"attachment://{_PICTURE}"},
    }
    # The link stays out of the embed, where Discord would refuse a host such as localhost.
    fields = {"content": content(replace(message, lines=[])), "embeds": [embed]}
    return Payload(fields | mentions | {"attachments": [{"id": 0, "filename": _PICTURE}]}, message.picture())


@dataclass(frozen=True)
class Opened:
    """The message went to a forum, and opened the thread to which the next ones go."""

    forum: str
    thread: str


def send(address: str, post: Payload, thread_name: str) -> Failure | Opened | None:
    if not is_allowed(address):
        return Failure(FailureCause.NOT_ALLOWED)
    # Without `wait`, Discord reports success even for a message that it fails to save.
    url = with_query(versioned(address), "wait=true")
    reply = _post(url, post)
    if reply.body.get("code") == _FORUM_NEEDS_A_THREAD:
        opening = post.fields | {"thread_name": cut(thread_name, MAX_THREAD_NAME)}
        reply = _post(url, replace(post, fields=opening))
        if thread := reply.body.get("channel_id"):
            return Opened(address, with_query(address, urlencode({"thread_id": thread})))
    return _failure(reply)


def send_as_bot(channel: str, post: Payload) -> Failure | None:
    url = f"{settings.DISCORD_API}/channels/{channel}/messages"
    reply = _post(url, post, Authorization=f"Bot {discord_token()}")
    return Failure(FailureCause.BOT) if reply.status in (401, 403, 404) else _failure(reply)


def user_agent() -> str:
    """Discord may block a client whose User-Agent has any other form."""
    return f"DiscordBot ({iri_to_uri(site_url())}, {own_version()})"


def _post(address: str, post: Payload, **more_headers: str) -> Reply:
    sent, kind = json.dumps(post.fields).encode(), "application/json"
    if post.png:
        parts: dict[str, Any] = {"payload_json": sent, "files[0]": (_PICTURE, post.png, "image/png")}
        sent, kind = encode_multipart_formdata(parts)
    return call("POST", address, {"Content-Type": kind, "User-Agent": user_agent(), **more_headers}, sent)


def _failure(reply: Reply) -> Failure | None:
    if isinstance(code := reply.body.get("code"), int) and code in _CAUSES:
        return Failure(_CAUSES[code])
    return Failure(FailureCause.GONE) if reply.status in (401, 404) else reply.failure
