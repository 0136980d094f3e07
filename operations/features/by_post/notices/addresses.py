"""Users supply the addresses that the server calls, so only known services are allowed."""

import re
from base64 import b64decode
from contextlib import suppress
from urllib.parse import urlencode

from django.conf import settings

from insurgency.host.stored import discord_token

_DISCORD = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/\d{1,20}/[\w-]+(?:\?thread_id=\d{1,20})?",
    re.ASCII,
)
# These are the push services of Chromium browsers, Safari, Firefox, and Edge on Windows.
_PUSH_SERVICE = re.compile(
    r"https://(?:fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9-]{1,63}\.(?:push\.apple|notify\.windows)\.com)"
)
_PUSH_PATH = re.compile(r"/[\w.~%/?=&+:-]{1,1900}", re.ASCII)
# The bot may view channels, send messages, embed links, attach files, and send in threads.
_BOT_PERMISSIONS = sum(1 << bit for bit in (10, 11, 14, 15, 38))
_PATH = re.compile(r"/[\w.~%/?=&+-]*", re.ASCII)


def is_allowed(address: str) -> bool:
    """The address is matched as text, so that no difference between two URL parsers can matter."""
    return bool(_DISCORD.fullmatch(address)) or any(
        address.startswith(origin) and _PATH.fullmatch(address, len(origin))
        for origin in settings.WEBHOOK_ORIGINS
    )


def is_push_service(address: str) -> bool:
    known = _PUSH_SERVICE.match(address)
    origins = [known[0]] if known else settings.PUSH_STAND_INS
    return any(
        address.startswith(origin) and _PUSH_PATH.fullmatch(address, len(origin)) for origin in origins
    )


def versioned(address: str) -> str:
    """Ask for v10 of Discord's API. An address with no version gets v6, whose pauses are milliseconds."""
    return re.sub(r"/api(/v\d+)?/", "/api/v10/", address, count=1) if _DISCORD.fullmatch(address) else address


def with_query(address: str, query: str) -> str:
    return f"{address}{'&' if '?' in address else '?'}{query}"


def masked(address: str) -> str:
    return f"{address.split('/')[2]}/••••••••"


def bot_invitation() -> str:
    """Return the link that adds the bot to a server, if any. A token begins with the bot's id in base64."""
    with suppress(ValueError):
        bot = int(b64decode(discord_token().partition(".")[0] + "=="))
        query = {"client_id": bot, "scope": "bot applications.commands", "permissions": _BOT_PERMISSIONS}
        return f"https://discord.com/oauth2/authorize?{urlencode(query)}"
    return ""
