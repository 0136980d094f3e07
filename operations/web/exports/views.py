from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from operations.features.exports import book, posts
from operations.features.exports.datasets import datasets_for
from operations.features.exports.opening import opening_post
from operations.features.exports.spreadsheets import as_csv, as_xlsx
from operations.features.exports.summary import summary_picture
from operations.features.story.history.timeline import timeline
from operations.reading.picture import map_picture
from operations.reading.report import has_begun
from operations.reading.sightings import last_sightings
from operations.reading.status import last_round_of
from operations.state import policy
from operations.state.reusing import cached
from operations.state.scene import Scene
from operations.web.pages import campaign_file, render_scene, report_or_404
from tribes.access import campaign_view
from tribes.viewers import Viewer, anyone

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@campaign_view(anyone)
@require_safe
def exports(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # Files get passed round, so a side's secrets go only into those that say so.
    shared, sheets = viewer.spectators_ref, datasets_for(Viewer.unseated(viewer.campaign))
    return render_scene(request, Scene(viewer), "exports/exports.html", shared=shared, sheets=sheets)


@campaign_view(anyone)
@require_safe
def copy_round(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    scene = Scene(viewer)
    if last_round_of(scene) < number == scene.number:
        return redirect(viewer.url("copy-round", last_round_of(scene)))
    texts = _posts(scene.seen_by(viewer.role), number)
    return render_scene(request, scene, "exports/copy.html", number=number, texts=texts)


def _posts(scene: Scene, number: int) -> dict[str, object]:
    sheet = report_or_404(scene, number)
    post = posts.post_of(scene, sheet, sheet.changes) if sheet.changes else opening_post(scene.public)
    return {"discord": posts.as_discord(post), **{name: write(post) for name, write in posts.FORMATS.items()}}


@campaign_view(anyone)
@require_safe
def map_png(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    public = Scene(Viewer.unseated(viewer.campaign))
    content = map_picture(public, public.rules, public.position, last_sightings(public))
    return _file(public.viewer, f"round-{last_round_of(public)}", "png", "image/png", content)


@campaign_view(anyone)
@require_safe
def summary_png(request: HttpRequest, viewer: Viewer, number: int | None = None) -> HttpResponse:
    scene = Scene(viewer).public
    if number is not None and not has_begun(scene, number):
        raise Http404
    what = f"round-{number}-summary" if number else "summary"
    return _file(scene.viewer, what, "png", "image/png", summary_picture(scene, number), to_save=False)


@campaign_view(anyone)
@require_safe
def history_csv(request: HttpRequest, viewer: Viewer, table: str) -> HttpResponse:
    if (sheet := datasets_for(viewer).get(table)) is None:
        raise Http404
    scene = Scene(viewer)
    return _file(viewer, table, "csv", "text/csv; charset=utf-8", as_csv(sheet.rows(scene, timeline(scene))))


@campaign_view(anyone)
@require_safe
def history_xlsx(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _file(viewer, "history", "xlsx", XLSX, _workbook(Scene(viewer)))


@cached
def _workbook(scene: Scene) -> bytes:
    past = timeline(scene)
    return as_xlsx(
        {str(sheet.title): sheet.rows(scene, past) for sheet in datasets_for(scene.viewer).values()}
    )


@campaign_view(anyone)
@require_safe
def print_chronicle(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return HttpResponse(book.draw(Scene(viewer), online=True))


@campaign_view(anyone)
@require_safe
def chronicle_file(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    content = book.draw(Scene(viewer))
    return _file(viewer, "chronicle", "html", "text/html; charset=utf-8", content)


def _file(
    viewer: Viewer, what: str, ending: str, content_type: str, content: bytes, to_save: bool = True
) -> HttpResponse:
    side = f"-{viewer.role.value}-only" if policy.READ_OWN_SECRETS(viewer) else ""
    return campaign_file(viewer.campaign, f"{what}{side}.{ending}", content_type, content, to_save)
