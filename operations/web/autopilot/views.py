from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from operations.features.advisors.autopilot import services, starting
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button, campaign_form, incomplete, render_scene
from tribes.access import account_of
from tribes.models import Autopilot, Role


@dataclass(frozen=True)
class Side:
    role: Role
    span: Autopilot
    is_yours: bool


@campaign_form(policy.SET_AUTOPILOT, back="autopilot")
def autopilot(request: HttpRequest, scene: Scene) -> HttpResponse:
    if request.method == "POST":
        side, span = request.POST.get("side", ""), request.POST.get("span", "")
        if side not in (Role.PLAYER, Role.GM) or span not in Autopilot.values:
            raise incomplete()
        services.hand_over(scene.viewer.own_seat, Role(side), Autopilot(span))
        return redirect(scene.viewer.url("autopilot"))
    both = [
        Side(role, scene.campaign.autopilot(role), policy.speaks_for(scene, scene.viewer.own_seat, role))
        for role in (Role.PLAYER, Role.GM)
    ]
    return render_scene(request, scene, "autopilot/autopilot.html", sides=both)


@campaign_button(policy.REHEARSE)
def rehearse(request: HttpRequest, scene: Scene) -> HttpResponse:
    copy = starting.start_rehearsal(scene.viewer.own_seat, account_of(request))
    messages.success(request, _("This is a copy. Nothing that happens here touches your real campaign."))
    return redirect(copy)


@campaign_button(policy.NAME_ORGANISER)
def make_organiser(request: HttpRequest, scene: Scene, number: int) -> HttpResponse:
    services.make_organiser(scene.viewer.own_seat, number)
    return redirect(scene.viewer.url("table"))
