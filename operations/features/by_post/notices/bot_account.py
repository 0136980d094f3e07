"""Whether Discord knows a bot's token, and whether the bot is connected."""

import time
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext as _

from tribes.errors import Refused

from .calling import call
from .discord import user_agent

# The bot gives a sign of life every five seconds.
SILENT_SECONDS = 15


def name_of_bot(token: str) -> str:
    headers = {"Authorization": f"Bot {token}", "User-Agent": user_agent()}
    reply = call("GET", f"{settings.DISCORD_API}/users/@me", headers)
    if reply.status == 401:
        words = _("Discord does not know this token. Choose “Reset Token” and copy the new one.")
        raise Refused("bot-token", words)
    if "username" not in reply.body:
        raise Refused("discord-away", _("Discord could not be reached. Try again in a moment."))
    return str(reply.body["username"])


def _sign_of_life() -> Path:
    return Path(settings.CACHE_DIR, "bot-connected")


def note_connected() -> None:
    with suppress(OSError):
        _sign_of_life().touch()


def note_disconnected() -> None:
    _sign_of_life().unlink(missing_ok=True)


def is_connected() -> bool:
    try:
        return abs(time.time() - _sign_of_life().stat().st_mtime) < SILENT_SECONDS
    except FileNotFoundError:
        return False
