"""The web server's socket and event loop, which have to outlast connections that phones break off."""

import asyncio
import errno
import selectors
import socket
import sys
import time
from typing import Any

# Python on Windows can wait for at most 512 sockets in one call.
BATCH = 500
GLANCE_SECONDS = 0.01
QUEUED_CALLERS = 2048


class Listener(socket.socket):
    def listen(self, backlog: int = 0, /) -> None:
        """Lets many callers queue. asyncio asks for a queue only as long as what it accepts in one go."""
        super().listen(QUEUED_CALLERS)

    def accept(self) -> tuple[socket.socket, Any]:
        """Reports a caller who has left as aborted. asyncio would log Windows' own codes as faults."""
        try:
            return super().accept()
        except OSError as error:
            if error.errno in (errno.ECONNRESET, errno.ENOTCONN):
                raise ConnectionAbortedError from error
            raise


class BatchedSelector(selectors.SelectSelector):
    """Checks sockets batch by batch, a hundred times a second, when there are more than one call takes."""

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if len(self.get_map()) <= BATCH:
            return super().select(timeout)
        keys, ready = list(self.get_map().values()), []
        for start in range(0, len(keys), BATCH):
            with selectors.SelectSelector() as batch:
                for key in keys[start : start + BATCH]:
                    batch.register(key.fileobj, key.events, key.data)
                ready += batch.select(0)
        if not ready:
            time.sleep(GLANCE_SECONDS if timeout is None else max(0, min(timeout, GLANCE_SECONDS)))
        return ready


def new_event_loop() -> asyncio.AbstractEventLoop:
    """Makes a selector loop. Windows' default loop stops listening if one connection is reset too early."""
    return asyncio.SelectorEventLoop(BatchedSelector() if sys.platform == "win32" else None)
