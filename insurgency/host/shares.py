"""Each sender has a small share of the web server, so that nobody's requests hold up anyone else's."""

import asyncio
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import lru_cache
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple
from weakref import WeakValueDictionary

from a2wsgi.wsgi import build_environ
from django.conf import settings
from django.db import Error, close_old_connections
from django.http import HttpRequest, HttpResponse, JsonResponse, parse_cookie
from django.utils import translation
from django.utils.translation import gettext as _

from .asgi import App, Message, Receive, Scope, Send, header

THREADS_EACH = 2
# These limit the requests being received, answered, held or downloaded. An open page holds one.
OPEN_EACH, OPEN_FOR_A_CROWD = 60, 1000
REFUSALS_AT_ONCE = 20
UNREAD_BYTES_EACH = 200_000_000
CHUNK_BYTES = 128 * 1024


class Credentials(NamedTuple):
    session: str
    token: str
    link: str


class Sender(NamedTuple):
    name: str
    is_crowd: bool = False


# The function that identifies a sender runs on a thread, and may use the database.
Identify = Callable[[Credentials], Sender | None]


class Share:
    def __init__(self) -> None:
        self.threads = asyncio.Semaphore(THREADS_EACH)
        # Requests for one address take turns, which leaves the other thread for the sender's other pages.
        self.turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self.refusals = asyncio.Semaphore(REFUSALS_AT_ONCE)
        self.open = self.unread_bytes = 0


def in_shares(app: App, identify: Identify) -> App:
    """Puts the sender's share into the scope, or answers 429 if that is used up."""
    shares: WeakValueDictionary[Sender, Share] = WeakValueDictionary()
    thread = ThreadPoolExecutor(1, "senders")

    def look_up(shown: Credentials) -> Sender | None:
        try:
            return identify(shown)
        except Error:
            # This answer is cached, so a brief database error must not leave a player counted as a stranger.
            return Sender(str(shown), is_crowd=bool(shown.link))
        finally:
            close_old_connections()

    @lru_cache(maxsize=10_000)
    def known_as(shown: Credentials) -> asyncio.Future[Sender | None]:
        return asyncio.get_running_loop().run_in_executor(thread, look_up, shown)

    async def admit(scope: Scope, receive: Receive, send: Send) -> None:
        shown = _credentials(scope)
        sender = await asyncio.shield(known_as(shown)) if any(shown) else None
        # Behind a tunnel all strangers have one address, so they count as a crowd.
        sender = sender or Sender(f"strangers at {(scope['client'] or ('',))[0]}", is_crowd=True)
        if scope["path"].startswith("/static/"):
            # Through a proxy, a page asks for dozens of files at once.
            sender = Sender(f"files for {sender.name}", is_crowd=True)
        share = shares.setdefault(sender, Share())
        if share.open >= (OPEN_FOR_A_CROWD if sender.is_crowd else OPEN_EACH):
            # A flood is refused in small batches, and the event loop serves everyone else between them.
            async with share.refusals:
                await asyncio.sleep(0)
                return await _refuse(scope, send)
        share.open += 1
        try:
            await app(scope | {"share": share}, receive, send)
        finally:
            share.open -= 1

    return admit


def on_threads(wsgi: Any, threads: int) -> App:
    """Runs the app once its sender has a thread to spare. A long reply waits for its reader on disk."""
    pool = ThreadPoolExecutor(threads, "web")

    async def answer(scope: Scope, _receive: Receive, send: Send) -> None:
        share: Share = scope["share"]
        with SpooledTemporaryFile(CHUNK_BYTES) as body:
            async with share.turns.setdefault(scope["path"], asyncio.Lock()), share.threads:
                if scope["hung_up"].done() and _only_asks(scope):
                    raise ConnectionAbortedError
                loop = asyncio.get_running_loop()
                start = await loop.run_in_executor(pool, copy_context().run, _run, wsgi, scope, body)
            size = body.tell()
            if size > CHUNK_BYTES and share.unread_bytes > UNREAD_BYTES_EACH and scope["method"] == "GET":
                return await _refuse(scope, send)
            body.seek(0)
            share.unread_bytes += size
            try:
                await send(start)
                # uvicorn's `send` waits while the reader is behind.
                while chunk := body.read(CHUNK_BYTES):
                    await send({"type": "http.response.body", "body": chunk, "more_body": True})
                await send({"type": "http.response.body"})
            finally:
                share.unread_bytes -= size

    return answer


def _only_asks(scope: Scope) -> bool:
    """A question needs no answer once its sender has left, but a change must still be made."""
    return scope["method"] in ("GET", "HEAD") or bool(header(scope, b"x-question"))


def _run(wsgi: Any, scope: Any, body: IO[bytes]) -> Message:
    """Writes the reply's body to a file, and returns its start.

    The thread never waits for the event loop. That may have stopped, and the process could then never end.
    """
    start: Message = {"type": "http.response.start"}

    def start_response(status: str, headers: list[tuple[str, str]], _error: object = None) -> None:
        written = [
            (name.lower().encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
        ]
        start.update(status=int(status[:3]), headers=written)

    reply = wsgi(build_environ(scope, scope["body"]), start_response)
    try:
        for chunk in reply:
            body.write(chunk)
    finally:
        if hasattr(reply, "close"):
            reply.close()
    return start


def _cookies(scope: Scope) -> dict[str, str]:
    return parse_cookie(header(scope, b"cookie").decode("latin-1"))


def _credentials(scope: Scope) -> Credentials:
    link = re.match(r"/campaigns/public-([\w-]{16,64})/", scope["path"])
    return Credentials(
        _cookies(scope).get(settings.SESSION_COOKIE_NAME, "")[:64].replace("\0", ""),
        header(scope, b"authorization").decode("latin-1").partition(" ")[2][:64],
        link[1] if link else "",
    )


async def _refuse(scope: Scope, send: Send) -> None:
    """Answers without a thread or the database, so that a flood costs little."""
    asking = HttpRequest()
    asking.COOKIES = _cookies(scope)
    asking.META["HTTP_ACCEPT_LANGUAGE"] = header(scope, b"accept-language").decode("latin-1")
    with translation.override(translation.get_language_from_request(asking)):
        words = _("Too many of your requests are open at once. Wait a moment, then try again.")
    if scope["path"].startswith("/api/"):
        reply: HttpResponse = JsonResponse({"code": "too-many-calls", "detail": words})
    else:
        reply = HttpResponse(words, "text/plain; charset=utf-8")
    headers = {
        **reply.headers,
        "Retry-After": 1,
        "Cache-Control": "no-store",
        "Content-Length": len(reply.content),
    }
    written = [(name.encode(), str(value).encode()) for name, value in headers.items()]
    await send({"type": "http.response.start", "status": 429, "headers": written})
    await send({"type": "http.response.body", "body": reply.content})
