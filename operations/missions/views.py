from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from tribes.access import campaign_view, sides
from tribes.errors import Refused
from tribes.viewers import Viewer

from ..execution.forms import MissionForm
from ..phases.executing import enter_mission
from ..phases.happenings import PlansSealed
from ..scene import Scene, render_scene


@campaign_view(sides)
@require_http_methods(["GET", "POST"])
def mission(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    form = MissionForm(request.POST or None, initial={"step": viewer.campaign.step})
    if form.is_valid():
        if scene.has_gm:
            raise Refused(_("This is for the GM to do."))
        enter_mission(viewer.own_seat, **form.cleaned_data)
        return redirect(viewer.url("round", scene.number))
    sealed = scene.this_round(PlansSealed)
    order = next((order for order in sealed.orders if order.is_mission), None) if sealed else None
    return render_scene(request, scene, "missions/mission.html", form=form, order=order, names=scene.names)
