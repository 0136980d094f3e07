from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tribes.access import campaign_view, sides
from tribes.viewers import Viewer

from ..scene import Scene, render_scene


@campaign_view(sides)
@require_safe
def plan(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_scene(request, Scene(viewer), "planning/plan.html")
