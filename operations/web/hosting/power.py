"""Stopping a game that a double click started, and starting it with the computer."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from insurgency.host import autostart, desktop
from tribes.errors import Refused

from .access import host_view


def context(request: HttpRequest) -> dict[str, Any]:
    on_desktop = desktop.started_here.is_set()
    return {"on_desktop": on_desktop, "with_computer": on_desktop and autostart.is_on()}


def _require_desktop() -> None:
    if not desktop.started_here.is_set():
        raise Http404


@host_view
@require_POST
def stop(request: HttpRequest) -> HttpResponse:
    """The answer is a page and not a redirect, since the server may be gone before a second request."""
    _require_desktop()
    stopped = render(request, "hosting/stopped.html")
    desktop.ask_to_stop()
    return stopped


def start_with_computer(request: HttpRequest) -> str:
    _require_desktop()
    try:
        (autostart.turn_on if request.POST.get("wanted") == "yes" else autostart.turn_off)()
    except OSError as error:
        words = _("This computer did not allow that: %(cause)s")
        raise Refused("no-autostart", words, cause=error.strerror) from error
    return ""
