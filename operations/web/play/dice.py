"""Dice rolled by hand, and the mission's outcome, which may go on to dice of its own."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from operations.models import Phase
from operations.play.executing import enter_mission
from operations.play.requests import ask_for_phase
from operations.reading import throws
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_form
from tribes.errors import Refused

from .dice_form import DiceForm
from .forms import MissionForm, StepForm
from .screen import PlayScreen

# These views accept GET, since a browser without scripts stays at a form's address and may reload it.


@campaign_form(policy.ROLL_UNREST)
def unrest_dice(request: HttpRequest, scene: Scene) -> HttpResponse:
    return _phase_dice(request, scene, Phase.INSURGENCY)


@campaign_form(policy.READ_GM_SECRETS)
def execution_dice(request: HttpRequest, scene: Scene) -> HttpResponse:
    return _phase_dice(request, scene, Phase.EXECUTION)


def _phase_dice(request: HttpRequest, scene: Scene, phase: Phase) -> HttpResponse:
    viewer, form = scene.viewer, StepForm(request.POST)
    step = form.cleaned_data["step"] if form.is_valid() else None
    due = throws.real_dice_due(scene) if (step, phase) == (scene.campaign.step, scene.phase) else None
    if due is None:
        if request.method == "POST":
            messages.warning(request, _("The round no longer waits for these dice, so yours do not count."))
        return redirect(viewer.url("board"))
    screen = PlayScreen(request, scene)
    screen.dice_form = dice_form = DiceForm(due, _typed(request))
    if not dice_form.complete:
        return screen.respond(422 if dice_form.mistakes else 200, unsent=True)
    ask_for_phase(viewer.own_seat, phase, scene.campaign.step, dice_form.faces)
    return redirect(viewer.url("board"))


@campaign_form(policy.ENTER_MISSION)
def enter_outcome(request: HttpRequest, scene: Scene) -> HttpResponse:
    if request.method != "POST":
        return redirect(scene.viewer.url("board"))
    screen = PlayScreen(request, scene)
    screen.outcome = form = MissionForm(request.POST)
    try:
        if form.is_valid() and _enter(request, screen, form):
            return redirect(scene.viewer.url("board"))
    except Refused as refusal:
        form.add_error(None, str(refusal))
    return screen.respond(
        422 if form.errors or (screen.dice_form and screen.dice_form.mistakes) else 200, unsent=True
    )


def _enter(request: HttpRequest, screen: PlayScreen, form: MissionForm) -> bool:
    """Enter the mission's outcome, or return False and record nothing while dice are still due."""
    scene, seat, entered = screen.scene, screen.viewer.own_seat, form.cleaned_data
    waiting = screen.private and scene.phase == Phase.MISSION and entered["step"] == scene.campaign.step
    due = throws.real_dice_due(scene, entered["verdict"]) if waiting else None
    if due is None:
        # Faces that no longer count are refused by the service, and never dropped in silence.
        has_faces = waiting and any("/" in name for name in request.POST)
        enter_mission(seat, faces={} if has_faces else None, **entered)
        return True
    screen.dice_form = dice_form = DiceForm(due, _typed(request))
    if dice_form.complete:
        enter_mission(seat, faces=dice_form.faces, **entered)
    return dice_form.complete


def _typed(request: HttpRequest) -> dict[str, str]:
    return {name: request.POST.get(name, "") for name in request.POST}
