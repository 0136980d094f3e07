"""A browser that has signed in keeps a signed cookie, and has its own count of wrong passwords.

django-axes counts by name and address. A known device is given an address of its own, so the guesses of
those who share its real one never lock it out.
"""

import secrets
from hashlib import sha256
from ipaddress import IPv6Network

from django.http import HttpRequest
from django.http.response import HttpResponseBase

from ..models import Account

# Browsers keep no cookie for longer than this.
KNOWN_SECONDS = 400 * 24 * 3600
# These addresses are reserved for discarded traffic, so no real visitor has one.
_DEVICE_ADDRESSES = IPv6Network("100::/64")
_ADDRESS = "insurgency.device_address"


def _name(account: Account) -> str:
    return f"device-{account.pk}"


def _cookie(request: HttpRequest, account: Account) -> str:
    return request.get_signed_cookie(_name(account), "", salt=account.username) or ""


def _password_mark(account: Account) -> str:
    return sha256(account.get_session_auth_hash().encode()).hexdigest()[:16]


def remember(request: HttpRequest, response: HttpResponseBase, account: Account) -> None:
    mark = _password_mark(account)
    if not _cookie(request, account).startswith(mark):
        response.set_signed_cookie(
            _name(account),
            mark + secrets.token_hex(8),
            salt=account.username,
            max_age=KNOWN_SECONDS,
            httponly=True,
            samesite="Lax",
        )


def is_known(request: HttpRequest, account: Account) -> bool:
    return bool(_cookie(request, account))


def recognise(request: HttpRequest, account: Account) -> None:
    """Gives a known device its own address. Call this before a wrong password is counted for the account."""
    if cookie := _cookie(request, account):
        # Whoever knew an earlier password could have made many cookies, so all of those share one count.
        own = cookie.startswith(_password_mark(account))
        request.META[_ADDRESS] = str(_DEVICE_ADDRESSES[int(cookie[-16:], 16) if own else account.pk])


def address(request: HttpRequest) -> str | None:
    found: str | None = request.META.get(_ADDRESS) or request.META.get("REMOTE_ADDR")
    return found
