"""Each request speaks its reader's language and keeps their time.

The account's choices apply as soon as something loads the account. Django's cookie mirrors its language, for
what is said before that and after signing out.
"""

from typing import cast

from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone, translation
from django.utils.functional import SimpleLazyObject

from insurgency.moments import zones
from insurgency.web.middleware import Handler

from ..models import Account
from . import devices

# static/js/timezone.js sets this cookie.
BROWSER_ZONE_COOKIE = "browser_time_zone"


def zone_of_browser(request: HttpRequest) -> str:
    zone = request.COOKIES.get(BROWSER_ZONE_COOKIE, "")
    return zone if zone and zone in zones() else ""


def fill_from_browser(request: HttpRequest, account: Account) -> None:
    """Stores the first browser's language and zone, since notices are written with no browser at hand."""
    _fill(account, "language", translation.get_language_from_request(request))
    _fill(account, "time_zone", zone_of_browser(request))


def _fill(account: Account, field: str, value: str) -> None:
    if value and not getattr(account, field):
        setattr(account, field, value)
        account.save(update_fields=[field])


def _speaks(language: str) -> bool:
    return language in dict(settings.LANGUAGES)


def _activate(request: HttpRequest, user: Account | AnonymousUser) -> None:
    zone = zone_of_browser(request)
    if isinstance(user, Account):
        # The browser may name its zone only after sign-in, if scripts were blocked until then.
        _fill(user, "time_zone", zone)
        if user.time_zone and user.time_zone in zones():
            zone = user.time_zone
        if _speaks(user.language):
            translation.activate(user.language)
            request.LANGUAGE_CODE = user.language
    timezone.activate(zone or settings.TIME_ZONE)


def _mirror(request: HttpRequest, response: HttpResponseBase) -> None:
    language = request.user.language if isinstance(request.user, Account) else ""
    if _speaks(language) and language != translation.get_language_from_request(request):
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            language,
            settings.LANGUAGE_COOKIE_AGE,
            samesite="Lax",
        )


def middleware(get_response: Handler) -> Handler:
    """This middleware must come after Django's locale and authentication middleware."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        loaded = False

        def load_user() -> Account | AnonymousUser:
            nonlocal loaded
            loaded = True
            user = get_user(request)
            _activate(request, user)
            return user

        request.user = on_arrival = cast(Account, SimpleLazyObject(load_user))
        with timezone.override(zone_of_browser(request) or None):
            response = get_response(request)
            # The masthead's language switch is Django's own view, which sets only the cookie.
            if (switched := response.cookies.get(settings.LANGUAGE_COOKIE_NAME)) and _speaks(switched.value):
                Account.objects.filter(pk=request.user.pk or 0).update(language=switched.value)
            elif loaded:
                _mirror(request, response)
            # Signing in replaces `request.user` without loading the lazy one.
            if (loaded or request.user is not on_arrival) and isinstance(request.user, Account):
                devices.remember(request, response, request.user)
        return response

    return respond
