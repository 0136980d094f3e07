"""The site's address for links, which only the web server knows when INSURGENCY_URL is not set."""

from contextlib import suppress
from pathlib import Path

from django.conf import settings

from ..files import written_whole


def _file() -> Path:
    return Path(settings.DATA_DIR, "address")


def share(url: str) -> None:
    """Leave the web server's own address in the data folder, for the workers and the commands."""
    if not settings.PUBLIC_URL:
        settings.SITE_URL = url
        # A full disk must not keep the server from starting.
        with suppress(OSError), written_whole(_file()) as draft:
            draft.write_text(url, encoding="utf-8")


def site_url() -> str:
    """With no slash at the end."""
    if not settings.PUBLIC_URL and _file().exists():
        return _file().read_text(encoding="utf-8")
    return str(settings.SITE_URL).rstrip("/")
