"""Runs the bot inside a web server's process, and follows the token as the host changes it."""

import asyncio
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from filelock import FileLock, Timeout

from insurgency.errors import HostError
from insurgency.host.stored import discord_token
from operations.features.by_post.notices.bot_account import note_disconnected

LOOK_SECONDS = 1


@contextmanager
def keeping_the_bot() -> Iterator[None]:
    stopping = threading.Event()
    threading.Thread(target=_keep, args=[stopping], name="bot", daemon=True).start()
    try:
        yield
    finally:
        stopping.set()


def _keep(stopping: threading.Event) -> None:
    refused = ""
    while not stopping.is_set():
        if (token := discord_token()) not in ("", refused):
            try:
                # Of several web processes, only one may answer Discord's commands.
                with suppress(Timeout), FileLock(Path(settings.DATA_DIR, "bot.lock"), timeout=0):
                    asyncio.run(_run(token, until=stopping.is_set))
            except HostError as error:
                refused = token
                print(f"{error} Everything else goes on without the bot.", file=sys.stderr, flush=True)
        stopping.wait(LOOK_SECONDS)


async def _run(token: str, until: Callable[[], bool]) -> None:
    """Run the bot until it stops, `until` is true, or the token changes."""
    # The import is late, so that a server without a bot does not load Discord's library.
    from .gateway import run

    bot = asyncio.create_task(run())
    while not bot.done() and not until() and discord_token() == token:
        await asyncio.wait([bot], timeout=LOOK_SECONDS)
    bot.cancel()
    try:
        with suppress(asyncio.CancelledError):
            await bot
    finally:
        note_disconnected()
