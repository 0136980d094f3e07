from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from tribes.access import anyone, campaign_view
from tribes.viewers import Viewer

from ..phases.sheet import RoundSheet
from ..scene import Scene, render_scene
from .figures import Figures
from .stretch import stretch
from .timeline import timeline


@campaign_view(anyone)
@require_safe
def history(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    past = timeline(scene)
    figures = Figures(scene, stretch(scene, past))
    charts = [figures.insurgency(), figures.insurgency_apart(), figures.population(), figures.cells()]
    reports = [chapter.round for chapter in reversed(past.rounds) if chapter.closed]
    return render_scene(
        request, scene, "history/history.html", charts=charts, capacity=figures.capacity(), reports=reports
    )


@campaign_view(anyone)
@require_safe
def round_report(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    scene = Scene(viewer)
    if number > scene.number or not viewer.campaign.rounds.filter(number=number).exists():
        raise Http404
    sheet = RoundSheet(scene, number)
    return render_scene(request, scene, "history/round.html", sheet=sheet, names=sheet.names)
