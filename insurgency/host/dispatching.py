"""Which thread answers a request, and what becomes of its connection afterwards."""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from email.utils import formatdate
from typing import Any

from waitress.channel import ClientDisconnected, HTTPChannel
from waitress.task import ThreadedTaskDispatcher, WSGITask

# From a GET's path, query and cookies to its HTML, or empty for a 204, or None to leave it to Django.
# It runs in the server's loop, so it must never wait.
Shortcut = Callable[[str, str, str], bytes | None]


class _Turns:
    """A queue in which the campaigns take turns, so that a large one's refreshes do not hold up the rest."""

    def __init__(self) -> None:
        self._waiting: dict[tuple[str, ...], deque[Any]] = {}

    def __len__(self) -> int:
        return sum(map(len, self._waiting.values()))

    def append(self, channel: Any) -> None:
        campaign = tuple(channel.requests[0].path.split("/")[:3])
        self._waiting.setdefault(campaign, deque()).append(channel)

    def popleft(self) -> Any:
        campaign = next(iter(self._waiting))
        channels = self._waiting.pop(campaign)
        if len(channels) > 1:
            self._waiting[campaign] = channels
        return channels.popleft()


class Dispatcher(ThreadedTaskDispatcher):
    """Hands a request to a thread, unless the shortcut has its answer.

    Live refreshes come in bursts, and Python draws one page at a time anyway. They queue for a thread of
    their own, so that they crowd out neither the polls nor what people click.
    """

    def __init__(self, threads: int, shortcut: Shortcut) -> None:
        super().__init__()
        self.set_thread_count(threads)
        self.shortcut = shortcut
        self.refreshes = ThreadedTaskDispatcher()
        self.refreshes.queue = _Turns()  # type: ignore[assignment]
        self.refreshes.set_thread_count(1)

    def add_task(self, task: Any) -> None:
        channel, request = task, task.requests[0]
        if channel.close_when_flushed:
            # It came in one packet with a request to hang up.
            channel.requests.pop().close()
            return
        body = None
        if len(channel.requests) == 1 and not request.error and request.command == "GET":
            body = self.shortcut(request.path, request.query, request.headers.get("COOKIE", ""))
        if body is not None:
            closing = not _keeps_alive(request)
            with suppress(ClientDisconnected):
                channel.write_soon(_response(body, closing=closing))
            channel.close_when_flushed = closing
            # Last: with no request in hand the loop sends without the lock, and would send this again.
            channel.requests.pop().close()
        elif "X_LIVE" in request.headers:
            self.refreshes.add_task(channel)
        else:
            super().add_task(channel)

    def stop(self) -> None:
        self.shutdown()
        self.refreshes.shutdown()


class _Task(WSGITask):
    request: Any

    def write(self, data: bytes) -> None:
        # Django leaves it to the server to drop the body, and waitress to Django.
        super().write(b"" if self.request.command == "HEAD" else data)

    def set_close_on_finish(self) -> None:
        # waitress hangs up after any answer of no stated length, even one that can have no body.
        # A poll gets such a 204, and would have to connect anew.
        if self.has_body or not _keeps_alive(self.request):
            super().set_close_on_finish()


class Channel(HTTPChannel):
    task_class = _Task


def _keeps_alive(request: Any) -> bool:
    return bool(request.version == "1.1" and request.headers.get("CONNECTION", "").lower() != "close")


def _response(body: bytes, *, closing: bool) -> bytes:
    lines = [
        "HTTP/1.1 200 OK" if body else "HTTP/1.1 204 No Content",
        f"Date: {formatdate(usegmt=True)}",
        "Cache-Control: no-store",
    ]
    if body:
        lines += ["Content-Type: text/html; charset=utf-8", f"Content-Length: {len(body)}"]
    if closing:
        lines.append("Connection: close")
    return "\r\n".join([*lines, "", ""]).encode() + body
