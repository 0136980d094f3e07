"""Takes in a request whole before any thread sees it, so that a slow upload keeps nobody waiting."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from tempfile import SpooledTemporaryFile

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from insurgency.web.too_large import limit_for

from . import address
from .asgi import App, Receive, Scope, Send, header, reply_of

IN_MEMORY_BYTES = 512 * 1024
SILENCE_SECONDS = 120


def behind_proxy(app: App, trusted: str, *, https: bool) -> App:
    """Believes the forwarded address and scheme only from `trusted`, or else from a proved tunnel."""
    believing: App = ProxyHeadersMiddleware(app, trusted)  # type: ignore[arg-type, assignment]
    tunnelled: App = ProxyHeadersMiddleware(app, trusted or "127.0.0.1")  # type: ignore[arg-type, assignment]

    async def take(scope: Scope, receive: Receive, send: Send) -> None:
        # WSGI cannot tell an underscore from a hyphen, so such a header could pass for another.
        headers = [pair for pair in scope["headers"] if b"_" not in pair[0] and pair[0] != b"x-forwarded-for"]
        # The proxy adds the last address. Those before it are the visitor's own claim.
        if forwarded := header(scope, b"x-forwarded-for"):
            headers.append((b"x-forwarded-for", forwarded.rpartition(b",")[2].strip()))
        # A proxy that names no scheme would otherwise be redirected to HTTPS for ever.
        secure = https or address.is_chosen_with_https(header(scope, b"host").decode("latin-1"))
        scope = scope | {"headers": headers, "scheme": "https" if secure else "http"}
        await (tunnelled if address.names_visitors() else believing)(scope, receive, send)

    return take


def whole_bodies(app: App) -> App:
    """Puts the request's `body` into the scope as a file, and `hung_up` as a future for the client's leaving.

    Of a body over the limit, the app gets only the length, and must refuse it.
    """

    async def take(scope: Scope, receive: Receive, send: Send) -> None:
        chunks, limit = _chunks(receive), limit_for(scope["path"], scope["query_string"].decode("latin-1"))
        with suppress(ConnectionAbortedError, TimeoutError), SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
            size = int(header(scope, b"content-length") or 0)
            if size <= limit:
                async for chunk in chunks:
                    body.write(chunk)
                    if body.tell() > limit:
                        break
                size = body.tell()
            headers = [pair for pair in scope["headers"] if pair[0] != b"content-length"]
            scope = scope | {"headers": [*headers, (b"content-length", b"%d" % size)], "body": body}
            if size <= limit:
                body.seek(0)
                hung_up = asyncio.create_task(_until_hung_up(receive))
                try:
                    await app(scope | {"hung_up": hung_up}, receive, send)
                finally:
                    hung_up.cancel()
                return
            # The file is left at its end, so the app reads nothing from it.
            *refusal, end = await reply_of(app, scope | {"hung_up": asyncio.Future()}, receive)
            for message in refusal:
                await send(message)
            # A browser reads the reply only once it has sent everything, and shows none if it is cut off.
            async for _ in chunks:
                pass
            await send(end)

    return take


async def _until_hung_up(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _chunks(receive: Receive) -> AsyncIterator[bytes]:
    more = True
    while more:
        async with asyncio.timeout(SILENCE_SECONDS):
            message = await receive()
        if message["type"] == "http.disconnect":
            raise ConnectionAbortedError
        more = message.get("more_body", False)
        yield message.get("body", b"")
