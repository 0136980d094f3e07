"""Long polling for a synchronous app: keep back "nothing new" until there may be news, then ask again.

A held request takes no thread and no database connection. Every reply is the view's own, so whoever it
would turn away learns nothing here.
"""

import asyncio
import logging
import re
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

from django.db import Error, connection
from django.http import HttpRequest

from .asgi import App, Message, Receive, Scope, Send, header, reply_of

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.06
# Most proxies give up on a silent server after 60 s.
LONGEST_SECONDS = 55
MOST_EXPECTED = 1000

# A watch describes what a held request is waiting for. A `Look` is given all watches, and returns those that
# have changed. It runs on a thread, and may use the database.
Look = Callable[[list[Any]], list[Any]]


def hold(request: HttpRequest, watch: Hashable) -> None:
    """Keeps this request's reply back until `watch` changes. A plain WSGI server sends it at once."""
    request.META.get("asgi.scope", {})["watch"] = watch


def expect(request: HttpRequest, query: str, watch: Hashable) -> None:
    """Notes that a next poll with this `query` can wait for `watch` without asking the view."""
    request.META.get("asgi.scope", {})["expected"] = query.encode(), watch


class Holding:
    def __init__(self, app: App, look: Look) -> None:
        self._app, self._look = app, look
        # A watch is forgotten once no request waits for it.
        self._watched: WeakValueDictionary[Hashable, asyncio.Future[None]] = WeakValueDictionary()
        self._expected: dict[tuple[str, bytes], tuple[bytes, Hashable]] = {}
        self._stopped, self._written = asyncio.Event(), asyncio.Event()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["method"] in ("GET", "HEAD") and scope["path"].endswith("/pulse/"):
            await self._poll(scope, receive, send)
            return
        await self._app(scope, receive, send)
        if scope["method"] == "POST":
            # A request that may have written something triggers a look at once.
            self._written.set()

    async def _poll(self, scope: Scope, receive: Receive, send: Send) -> None:
        asker = scope["path"], header(scope, b"cookie")
        query, watch = self._expected.pop(asker, (None, None))
        asked = re.search(rb"\bwait=(\d{1,9})", header(scope, b"prefer"))
        seconds = min(int(asked[1]), LONGEST_SECONDS) if asked else 0
        reply: list[Message] = []
        if seconds and query == scope["query_string"]:
            scope["watch"] = watch
        else:
            reply = await reply_of(self._app, scope, receive)
        if seconds and "watch" in scope:
            reply = await self._held(scope, receive, seconds, reply)
        if "expected" in scope:
            self._expected[asker] = scope["expected"]
            if len(self._expected) > MOST_EXPECTED:
                del self._expected[next(iter(self._expected))]
        for message in reply:
            await send(message)

    async def _held(
        self, scope: Scope, receive: Receive, seconds: int, reply: list[Message]
    ) -> list[Message]:
        """Waits for news and returns the view's reply. `reply` is the view's previous one, if it had one."""
        over = asyncio.create_task(self._until_over(scope["hung_up"], seconds))
        try:
            while "watch" in scope:
                change = self._watched.setdefault(scope.pop("watch"), asyncio.Future())
                await asyncio.wait([change, over], return_when=asyncio.FIRST_COMPLETED)
                if not (reply and over.done()):
                    reply = await reply_of(self._app, scope, receive)
            # A reader who was signed out meanwhile must not learn even the moment of the change.
            if reply[0]["status"] == 302:
                await over
        finally:
            over.cancel()
        return reply

    async def _until_over(self, hung_up: asyncio.Future[None], seconds: int) -> None:
        stopped: asyncio.Future[Any] = asyncio.create_task(self._stopped.wait())
        try:
            await asyncio.wait([hung_up, stopped], timeout=seconds, return_when=asyncio.FIRST_COMPLETED)
        finally:
            stopped.cancel()

    async def keep_watch(self) -> None:
        """Looks for changes by any process on behalf of all held requests, until it is cancelled."""
        loop, thread = asyncio.get_running_loop(), ThreadPoolExecutor(1, "watcher")
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_SECONDS):
                        await self._written.wait()
                self._written.clear()
                if watches := list(self._watched):
                    for watch in await loop.run_in_executor(thread, self._changed, watches):
                        if change := self._watched.pop(watch, None):
                            change.set_result(None)
        finally:
            thread.submit(lambda: connection.close())
            thread.shutdown(wait=False)

    def _changed(self, watches: list[Hashable]) -> list[Hashable]:
        try:
            return self._look(watches)
        except Error as error:
            logger.info("The view is asked about every held request: %s", error)
            connection.close()
            return watches

    def let_go(self) -> None:
        """Answers every held request now, since a server that is stopping waits for all replies."""
        self._stopped.set()
