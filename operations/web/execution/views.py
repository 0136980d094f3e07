from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from operations.play.executing import enter_mission
from operations.reading.preview import preview
from operations.reading.report import RoundReport
from operations.state.scene import Scene
from operations.web.mission_form import MissionForm
from operations.web.pages import render_scene
from operations.web.tabletop.dice_views import is_for_mission_dice, mission_dice
from tribes.access import campaign_view
from tribes.errors import Refused
from tribes.viewers import Viewer, gm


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
    sheet = RoundReport(scene, scene.number)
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
