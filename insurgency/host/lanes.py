"""Which threads answer a request. Each kind has its own, so that no crowd of one kind holds up another."""

import asyncio
from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from a2wsgi import WSGIMiddleware

from .asgi import App, Receive, Scope, Send, header, reply_of


def on_threads(wsgi: Any, threads: int) -> App:
    # With no bound on the queue, a thread never waits for a slow reader.
    return WSGIMiddleware(wsgi, workers=threads, send_queue_size=0)  # type: ignore[return-value]


def in_turns(wsgi: Any) -> App:
    """One thread, in whose queue each campaign has one place, so that a large one holds up no other."""
    thread = on_threads(wsgi, 1)
    places: WeakValueDictionary[tuple[str, ...], asyncio.Lock] = WeakValueDictionary()

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        place = places.setdefault(tuple(scope["path"].split("/")[:3]), asyncio.Lock())
        async with place:
            reply = await reply_of(thread, scope, receive)
        for message in reply:
            await send(message)

    return answer


def by_kind(wsgi: Any, threads: int, polls: App, is_heavy: Callable[[str], bool]) -> App:
    # Python draws one page at a time, so further threads would get through a burst no sooner.
    pages, refreshes, exports = on_threads(wsgi, threads), in_turns(wsgi), in_turns(wsgi)

    def lane(scope: Scope) -> App:
        if scope["method"] not in ("GET", "HEAD"):
            return pages
        if scope["path"].endswith("/pulse/"):
            return polls
        if is_heavy(scope["path"]):
            return exports
        return refreshes if header(scope, b"x-live") else pages

    return lambda scope, receive, send: lane(scope)(scope, receive, send)
