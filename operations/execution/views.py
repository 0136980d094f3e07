from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from tribes.access import campaign_view, gm
from tribes.errors import Refused
from tribes.viewers import Viewer

from ..phases.executing import enter_mission
from ..phases.sheet import RoundSheet
from ..scene import Scene, render_scene
from ..tabletop.dice_views import is_for_mission_dice, mission_dice
from .forms import MissionForm
from .selectors import preview


@campaign_view(gm)
@require_http_methods(["GET", "POST"])
def execution(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = MissionForm(
        request.POST if request.method == "POST" else None, initial={"step": viewer.campaign.step}
    )
    scene = Scene(viewer)
    if form.is_valid() and is_for_mission_dice(request, scene, form):
        return mission_dice(request, scene, form)
    if form.is_valid():
        try:
            enter_mission(viewer.own_seat, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(viewer.url("execution"))
    sheet = RoundSheet(scene, scene.number)
    return render_scene(
        request,
        scene,
        "execution/execution.html",
        422 if form.errors else 200,
        sheet=sheet,
        names=scene.names,
        form=form,
        preview=preview(scene, sheet),
    )
