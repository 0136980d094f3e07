from itertools import groupby

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from operations.events.phases import PlansSealed
from operations.features.story.chronicle.reading.stories import RoundStories
from operations.features.story.history.annals import Annals, Totals
from operations.features.story.history.figures import HistoryCharts
from operations.features.story.history.lives import deeds_in, lives
from operations.features.story.history.luck import Luck
from operations.features.story.history.sketches import SCREEN, Sketches
from operations.features.story.history.stretch import stretch
from operations.features.story.history.timeline import timeline
from operations.features.story.tale.reading.tales import tale_of
from operations.reading.leaders import Leadership
from operations.reading.position import tribe_rows
from operations.reading.report import RoundReport, rounds_around
from operations.reading.status import last_round_of
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_page, render_scene, report_or_404
from tribes.viewers import anyone

from .forms import StretchForm

A_PAGE = 40
# The last page takes up to four more chapters, so that a usual campaign is read in one piece.
CHAPTERS_A_PAGE, MORE_AT_THE_END = 12, 4
# With more rounds than this, the charts offer to show a stretch of them.
MANY_ROUNDS = 12
DEBRIEFS_A_PAGE = 10


@campaign_page(anyone)
def history(request: HttpRequest, scene: Scene) -> HttpResponse:
    past = timeline(scene).public
    annals, sketches = Annals(scene, past), Sketches(scene.rules, stretch(scene, past))
    pages = Paginator(annals.numbers, CHAPTERS_A_PAGE, orphans=MORE_AT_THE_END)
    page = pages.get_page(request.GET.get("page"))
    latest = max((chapter.round for chapter in past.rounds if chapter.closed), default=None)
    return render_scene(
        request,
        scene,
        "history/history.html",
        chart=sketches.insurgency(SCREEN) if past.rounds or past.earlier else None,
        key=sketches.key,
        tally=Totals(past.rounds),
        latest=latest and tale_of(scene, latest),
        latest_url=f"{'' if latest in page else f'?page={pages.num_pages}'}#round-{latest}",
        page=page,
        annals=annals.read(list(page)),
    )


@campaign_page(anyone)
def charts(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = StretchForm(request.GET)
    past = timeline(scene)
    shown = stretch(scene, past.public, *form.ends)
    figures = HistoryCharts(scene, shown)
    drawn = [figures.insurgency(), figures.insurgency_apart(), figures.population(), figures.cells()]
    return render_scene(
        request,
        scene,
        "history/charts.html",
        charts=drawn if past.public.rounds or past.earlier else [],
        capacity=HistoryCharts(scene, stretch(scene, past, *form.ends)).capacity() if past.rounds else None,
        long=len(past.public.rounds) > MANY_ROUNDS,
        form=form,
        rounds_a_point=max((len(point.chapters) for point in shown), default=1),
    )


@campaign_page(anyone)
def round_report(request: HttpRequest, scene: Scene, number: int) -> HttpResponse:
    if last_round_of(scene) < number == scene.number:
        return redirect(scene.viewer.url("round", last_round_of(scene)))
    sheet = report_or_404(scene, number)
    return render_scene(
        request,
        scene,
        "history/round.html",
        sheet=sheet,
        names=sheet.names,
        around=rounds_around(scene, number),
        tale=tale_of(scene, number),
        told=RoundStories(sheet),
    )


@campaign_page(anyone)
def tribes(request: HttpRequest, scene: Scene) -> HttpResponse:
    everyone = lives(timeline(scene)).values()
    fallen = sorted((life for life in everyone if life.end), key=lambda life: life.turns[-1].round)
    return render_scene(
        request,
        scene,
        "history/tribes.html",
        tribes=tribe_rows(scene),
        living=[life for life in everyone if not life.end],
        page=Paginator(fallen, A_PAGE).get_page(request.GET.get("page")),
        names=scene.names,
    )


@campaign_page(anyone)
def tribe(request: HttpRequest, scene: Scene, key: str) -> HttpResponse:
    if key not in scene.names.habitats:
        raise Http404
    past = timeline(scene).public
    figures = HistoryCharts(scene, stretch(scene, past), only=key)
    return render_scene(
        request,
        scene,
        "history/tribe.html",
        habitat=scene.names.habitats[key],
        now=next((row for row in tribe_rows(scene) if row.habitat.key == key), None),
        charts=[figures.insurgency(), figures.population(), figures.cells()]
        if figures.lines and (past.rounds or past.earlier)
        else [],
        cells=[life for life in lives(past).values() if life.home == key][::-1][:A_PAGE],
        page=Paginator(deeds_in(past, key)[::-1], A_PAGE).get_page(request.GET.get("page")),
        names=scene.names,
    )


@campaign_page(anyone)
def cell(request: HttpRequest, scene: Scene, key: str) -> HttpResponse:
    if (life := lives(timeline(scene)).get(key)) is None:
        raise Http404
    page = Paginator(life.deeds[::-1], A_PAGE).get_page(request.GET.get("page"))
    leads = Leadership(scene).hand_overs(key, scene.names.cells[key].lost_in or scene.number)
    return render_scene(
        request, scene, "history/cell.html", life=life, leads=leads, page=page, names=scene.names
    )


@campaign_page(anyone)
def luck(request: HttpRequest, scene: Scene) -> HttpResponse:
    return render_scene(
        request, scene, "history/luck.html", luck=Luck(scene, timeline(scene)), names=scene.names
    )


@campaign_page(anyone)
def debrief(request: HttpRequest, scene: Scene) -> HttpResponse:
    if not policy.READ_DEBRIEF(scene.viewer):
        return render_scene(request, scene, "history/debrief.html")
    sealed = scene.events().filter(kind=PlansSealed.kind, undone=False).values_list("round", flat=True)
    page = Paginator(sealed, DEBRIEFS_A_PAGE).get_page(request.GET.get("page"))
    events = scene.events().filter(round__in=list(page)).order_by("round", "sequence")
    sheets = [RoundReport(scene, number, own) for number, own in groupby(events, lambda event: event.round)]
    capacity = HistoryCharts(scene, stretch(scene, timeline(scene))).capacity()
    return render_scene(request, scene, "history/debrief.html", page=page, sheets=sheets, capacity=capacity)
