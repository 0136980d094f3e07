"""Which webhook addresses the server may call. Any GM can type one, so the rest of the network is closed."""

import re

from django.conf import settings

_DISCORD = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/\d{1,20}/[\w-]+(?:\?thread_id=\d{1,20})?",
    re.ASCII,
)
_PATH = re.compile(r"/[\w.~%/?=&+-]*", re.ASCII)


def is_allowed(address: str) -> bool:
    """Matched as text, so that no difference between two URL parsers can matter."""
    return bool(_DISCORD.fullmatch(address)) or any(
        address.startswith(origin) and _PATH.fullmatch(address, len(origin))
        for origin in settings.WEBHOOK_ORIGINS
    )


def versioned(address: str) -> str:
    """Discord hands out addresses with no version, and those get v6, which gives pauses in milliseconds."""
    return re.sub(r"/api(/v\d+)?/", "/api/v10/", address, count=1) if _DISCORD.fullmatch(address) else address


def with_query(address: str, query: str) -> str:
    return f"{address}{'&' if '?' in address else '?'}{query}"


def masked(address: str) -> str:
    return f"{address.split('/')[2]}/••••••••"
