from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from insurgency.host.address import site_url


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in {"localhost", "127.0.0.1", "::1"}


def own_path(typed: str) -> str:
    """Returns a path that came with a request if it stays on this site, and otherwise an empty string."""
    return typed if typed.startswith("/") and url_has_allowed_host_and_scheme(typed, None) else ""


def site_root(request: HttpRequest) -> str:
    """Prefers the installation's address to the request's, which may work for nobody but the asker."""
    if settings.PUBLIC_URL or not is_local(site_url()):
        return site_url()
    return f"{request.scheme}://{request.get_host()}"


def qr_code(url: str) -> str:
    """Returns a QR code as a data URL. It is black on white, as not every camera reads an inverted one."""
    return segno.make_qr(url, error="m").svg_data_uri(scale=6, light="#fff")
