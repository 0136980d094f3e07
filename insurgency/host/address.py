"""The site's address for links, and the names that it answers to beside those in the settings."""

from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from django.conf import settings
from django.http.request import split_domain_port

from ..files import written_whole
from .stored import stored

_room_names: list[str] = []


def _file() -> Path:
    return Path(settings.DATA_DIR, "address")


def share(url: str) -> None:
    """Leaves the web server's own address in the data folder, for the links of workers and commands."""
    if not settings.PUBLIC_URL:
        settings.SITE_URL = url
        # A full disk must not keep the server from starting.
        with suppress(OSError):
            if _shared() != url:
                with written_whole(_file()) as draft:
                    draft.write_text(url, encoding="utf-8")


def _shared() -> str:
    return _file().read_text(encoding="utf-8") if _file().exists() else ""


def chosen_url() -> str:
    """Returns the address for other towns that was chosen in the browser, unless INSURGENCY_URL is set."""
    return "" if settings.PUBLIC_URL else stored().address


def site_url() -> str:
    """Returns the address that links begin with. It has no slash at the end."""
    found = "" if settings.PUBLIC_URL else chosen_url() or _shared()
    return found or str(settings.SITE_URL).rstrip("/")


def answer_in_the_room_to(names: list[str]) -> None:
    _room_names[:] = names


def is_chosen(host: str) -> bool:
    """Says whether this Host header names the local network or the address that the host has set up."""
    name = split_domain_port(host)[0]
    return bool(name) and name in (*_room_names, split_domain_port(urlsplit(chosen_url()).netloc)[0])


def names_visitors() -> bool:
    return bool(chosen_url()) and stored().names_visitors


def is_chosen_with_https(host: str) -> bool:
    return chosen_url() == f"https://{host.lower()}"
