"""The access check for every page of a campaign. Outsiders get 404, even if they are superusers."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import register_converter
from django.urls.converters import StringConverter
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from .errors import MovedMeanwhile, Refused
from .models import Account, Campaign, Role, Seat
from .viewers import SPECTATING, Rule, Viewer

PUBLIC = "public-"
ANSWERED_AGAIN = "insurgency.answered_again"
_SEATS = Seat.objects.select_related("campaign").filter(left_at=None, campaign__deleted_at=None)

View = Callable[Concatenate[HttpRequest, Viewer, ...], HttpResponse]


class CampaignRef(StringConverter):
    """An address names a campaign as `12`, as `12-spectator` for a member's look, or as `public-TOKEN`."""

    regex = rf"[0-9]{{1,9}}(?:{SPECTATING})?|{PUBLIC}[A-Za-z0-9_-]{{16,64}}"


register_converter(CampaignRef, "campaign")


def account_of(request: HttpRequest) -> Account:
    """Returns the signed-in account, in a view that is behind `login_required`."""
    if not isinstance(request.user, Account):
        raise PermissionDenied
    return request.user


def find_viewer(request: HttpRequest, ref: str) -> Viewer:
    if ref.startswith(PUBLIC):
        campaign = Campaign.objects.filter(public_token=ref.removeprefix(PUBLIC), deleted_at=None).first()
        if campaign is None:
            raise Http404
        return Viewer(campaign, Role.SPECTATOR, None, ref)
    seat = get_object_or_404(_SEATS, campaign=int(ref.removesuffix(SPECTATING)), account=request.user.pk or 0)
    return (
        Viewer(seat.campaign, Role.SPECTATOR, None, ref) if ref.endswith(SPECTATING) else Viewer.seated(seat)
    )


def _no_longer_seated(request: HttpRequest, ref: str) -> HttpResponse | None:
    """Returns the page that tells a former member what has become of their seat, if they had one."""
    if ref.startswith(PUBLIC):
        return None
    account, campaign = account_of(request), int(ref.removesuffix(SPECTATING))
    if link := account.links_to_take_back().filter(campaign=campaign).first():
        return render(request, "seats/replaced.html", {"link": link}, status=404)
    seat = account.seats.filter(campaign=campaign, campaign__deleted_at=None).last()
    return render(request, "seats/gone.html", {"seat": seat}, status=404) if seat else None


def campaign_view(rule: Rule) -> Callable[[View], Callable[..., HttpResponse]]:
    """Calls the view with the viewer, if `rule` lets them in."""

    def decorate(view: View) -> Callable[..., HttpResponse]:
        @wraps(view)
        def guarded(request: HttpRequest, ref: str, **arguments: Any) -> HttpResponse:
            if not (request.user.is_authenticated or ref.startswith(PUBLIC)):
                return redirect_to_login(request.get_full_path())
            try:
                viewer = find_viewer(request, ref)
            except Http404:
                if page := _no_longer_seated(request, ref):
                    return page
                raise
            if not rule(viewer) or request.headers.get("X-Seat", viewer.place) != viewer.place:
                raise PermissionDenied(_("This page is for another seat at the table."))
            try:
                return view(request, viewer, **arguments)
            except MovedMeanwhile:
                # A refused form has changed nothing, so it can be answered as if it had only just arrived.
                for _name, uploads in request.FILES.lists():
                    for upload in uploads:
                        upload.seek(0)
                request.META[ANSWERED_AGAIN] = True
                return guarded(request, ref, **arguments)

        return guarded

    return decorate


def account_action(
    view: Callable[Concatenate[HttpRequest, Account, ...], HttpResponse],
) -> Callable[..., Any]:
    """Calls a button's view with the signed-in account. An uncaught refusal leads to the home page."""

    @login_required
    @require_POST
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        try:
            return view(request, account_of(request), **arguments)
        except Refused as refusal:
            return refuse(request, refusal, "home")

    return guarded


def refuse(request: HttpRequest, refusal: Refused, to: str) -> HttpResponse:
    messages.error(request, str(refusal))
    return redirect(to)
