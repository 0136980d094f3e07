"""The three forms for dice rolled by hand."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRedirect

from operations.models import Phase
from operations.play import real_dice as dice
from operations.reading import throws
from operations.state.scene import Scene
from operations.web.mission_form import MissionForm
from operations.web.pages import render_scene
from tribes.access import campaign_view
from tribes.errors import Refused
from tribes.viewers import Viewer, gm, sides

from .faces import same_faces
from .forms import StepForm
from .tray import Tray


@campaign_view(sides)
@require_http_methods(["GET", "POST"])
def unrest_dice(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _phase_dice(request, Scene(viewer), Phase.INSURGENCY, throws.unrest_throws, "unrest", "board")


@campaign_view(gm)
@require_http_methods(["GET", "POST"])
def execution_dice(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _phase_dice(
        request, Scene(viewer), Phase.EXECUTION, throws.execution_throws, "execution", "execution"
    )


def _phase_dice(
    request: HttpRequest,
    scene: Scene,
    phase: Phase,
    asker: Callable[[Scene], throws.Asker],
    name: str,
    then: str,
) -> HttpResponse:
    viewer, posted = scene.viewer, request.method == "POST"
    form = StepForm(request.POST)
    step = form.cleaned_data["step"] if form.is_valid() else None
    if not awaits_faces(scene, phase) or (posted and step != scene.campaign.step):
        if posted and not _sent_twice(request, scene, phase, step):
            messages.warning(request, _("The round no longer waits for these dice, so yours do not count."))
        return _leave(request, viewer.url(then))
    tray = Tray(asker(scene), _typed(request))
    if posted and tray.complete:
        dice.hand_in(viewer.own_seat, phase, scene.campaign.step, tray.faces)
        return _leave(request, viewer.url(then))
    return _page(request, scene, name, tray)


def is_for_mission_dice(request: HttpRequest, scene: Scene, form: MissionForm) -> bool:
    """Whether a valid mission form goes on to dice. Faces that no longer count are refused there."""
    campaign = scene.campaign
    waiting = scene.phase == Phase.MISSION and form.cleaned_data["step"] == campaign.step
    has_faces = any("/" in name for name in request.POST)
    return waiting and (has_faces or awaits_faces(scene, Phase.MISSION))


def mission_dice(request: HttpRequest, scene: Scene, form: MissionForm) -> HttpResponse:
    """Go on from a valid mission form. Until the last face is in, nothing is recorded."""
    entered = form.cleaned_data
    tray = Tray(throws.mission_throws(scene, entered["verdict"]), _typed(request))
    if tray.complete:
        try:
            dice.hand_in_mission(scene.viewer.own_seat, faces=tray.faces, **entered)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(scene.viewer.url("execution"))
    return _page(request, scene, "mission", tray, form=form)


def awaits_faces(scene: Scene, phase: Phase) -> bool:
    campaign = scene.campaign
    return scene.phase == phase and not campaign.ended and scene.rolls_by_hand(phase)


def _typed(request: HttpRequest) -> dict[str, str]:
    return {name: request.POST.get(name, "") for name in request.POST}


def _sent_twice(request: HttpRequest, scene: Scene, phase: Phase, step: int | None) -> bool:
    asked = scene.campaign.phase_requests.filter(step=step or 0, phase=phase).first()
    if asked is None or asked.faces is None:
        return False
    return all(same_faces(request.POST.get(label, ""), faces) for label, faces in asked.faces.items())


def _leave(request: HttpRequest, url: str) -> HttpResponse:
    goes_on_by_itself = request.method == "POST" and "HX-Request" in request.headers
    return HttpResponseClientRedirect(url) if goes_on_by_itself else redirect(url)


def _page(request: HttpRequest, scene: Scene, name: str, tray: Tray, **context: Any) -> HttpResponse:
    refused = tray.mistakes or ("form" in context and context["form"].errors)
    return render_scene(
        request, scene, f"tabletop/{name}_dice.html", 422 if refused else 200, tray=tray, **context
    )
