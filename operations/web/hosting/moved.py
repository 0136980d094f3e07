"""Once the game has moved, the old address only points the way to the new one."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse

from insurgency.host.stored import stored
from insurgency.web.middleware import Handler
from insurgency.web.refreshes import is_refresh
from tribes.accounts.proofs import arrival_path
from tribes.models import Account

# These routes still work after a move, and so do the host's own pages under `host/`.
STILL_OPEN = ("login", "logout", "set_language", "legal-notice", "healthz")


def middleware(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponseBase:
        if stored().moved_to and not _is_still_open(request.path):
            return _signpost(request)
        return get_response(request)

    return respond


def _is_still_open(path: str) -> bool:
    return path.startswith(reverse("host")) or path in map(reverse, STILL_OPEN)


def _signpost(request: HttpRequest) -> HttpResponse:
    """Invitations, public links and personal links have the same path at the new address."""
    path = request.get_full_path() if request.method == "GET" else "/"
    if isinstance(request.user, Account):
        path = f"{arrival_path(request.user)}?{urlencode({'next': path})}"
    context = {"address": stored().moved_to, "way_there": stored().moved_to + path}
    # On a 404 an open page stops polling, and shows this page's words.
    is_live = request.path.endswith("/pulse/") or is_refresh(request)
    return render(request, "hosting/moved.html", context, status=404 if is_live else 410)
