from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from operations.features.advisors.autopilot import services, starting
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import incomplete, render_scene
from tribes.access import account_of, campaign_view, refuse
from tribes.errors import Refused
from tribes.form_pages import form_page
from tribes.models import Autopilot, Role
from tribes.viewers import Viewer


@dataclass(frozen=True)
class Side:
    role: Role
    span: Autopilot
    is_yours: bool


@campaign_view(policy.SET_AUTOPILOT)
@form_page
def autopilot(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method == "POST":
        return _hand_over(request, viewer)
    scene = Scene(viewer)
    both = [
        Side(role, viewer.campaign.autopilot(role), policy.speaks_for(scene, viewer.own_seat, role))
        for role in (Role.PLAYER, Role.GM)
    ]
    return render_scene(request, scene, "autopilot/autopilot.html", sides=both)


def _hand_over(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    side, span = request.POST.get("side", ""), request.POST.get("span", "")
    try:
        if side not in (Role.PLAYER, Role.GM) or span not in Autopilot.values:
            raise incomplete()
        services.hand_over(viewer.own_seat, Role(side), Autopilot(span))
    except Refused as refusal:
        return refuse(request, refusal, viewer.url("autopilot"))
    return redirect(viewer.url("autopilot"))


@campaign_view(policy.REHEARSE)
@require_POST
def rehearse(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    copy = starting.start_rehearsal(viewer.own_seat, account_of(request))
    messages.success(request, _("This is a copy. Nothing that happens here touches your real campaign."))
    return redirect(copy)


@campaign_view(policy.NAME_ORGANISER)
@require_POST
def make_organiser(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    services.make_organiser(viewer.own_seat, number)
    return redirect(viewer.url("table"))
