from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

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
from operations.web.pages import campaign_file, campaign_page, render_scene, report_or_404
from tribes.viewers import Viewer, anyone

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@campaign_page(anyone)
def exports(request: HttpRequest, scene: Scene) -> HttpResponse:
    # Files get passed round, so the links lead to a spectator's exports unless they say otherwise.
    shared, sheets = scene.viewer.spectators_ref, datasets_for(Viewer.unseated(scene.campaign))
    return render_scene(request, scene, "exports/exports.html", shared=shared, sheets=sheets)


@campaign_page(anyone)
def copy_round(request: HttpRequest, scene: Scene, number: int) -> HttpResponse:
    if last_round_of(scene) < number == scene.number:
        return redirect(scene.viewer.url("copy-round", last_round_of(scene)))
    texts = _posts(scene.seen_by(scene.viewer.role), number)
    return render_scene(request, scene, "exports/copy.html", number=number, texts=texts)


def _posts(scene: Scene, number: int) -> dict[str, object]:
    sheet = report_or_404(scene, number)
    post = posts.post_of(scene, sheet, sheet.changes) if sheet.changes else opening_post(scene.public)
    return {"discord": posts.as_discord(post), **{name: write(post) for name, write in posts.FORMATS.items()}}


@campaign_page(anyone)
def map_png(request: HttpRequest, scene: Scene) -> HttpResponse:
    public = Scene(Viewer.unseated(scene.campaign))
    content = map_picture(public, public.rules, public.position, last_sightings(public))
    return _file(public, f"round-{last_round_of(public)}", "png", "image/png", content)


@campaign_page(anyone)
def summary_png(request: HttpRequest, scene: Scene, number: int | None = None) -> HttpResponse:
    if number is not None and not has_begun(scene, number):
        raise Http404
    what = f"round-{number}-summary" if number else "summary"
    return _file(scene.public, what, "png", "image/png", summary_picture(scene, number), to_save=False)


@campaign_page(anyone)
def history_csv(request: HttpRequest, scene: Scene, table: str) -> HttpResponse:
    if (sheet := datasets_for(scene.viewer).get(table)) is None:
        raise Http404
    return _file(scene, table, "csv", "text/csv; charset=utf-8", as_csv(sheet.rows(scene, timeline(scene))))


@campaign_page(anyone)
def history_xlsx(request: HttpRequest, scene: Scene) -> HttpResponse:
    return _file(scene, "history", "xlsx", XLSX, _workbook(scene))


@cached
def _workbook(scene: Scene) -> bytes:
    past = timeline(scene)
    return as_xlsx(
        {str(sheet.title): sheet.rows(scene, past) for sheet in datasets_for(scene.viewer).values()}
    )


@campaign_page(anyone)
def print_chronicle(request: HttpRequest, scene: Scene) -> HttpResponse:
    return HttpResponse(book.draw(scene, online=True))


@campaign_page(anyone)
def chronicle_file(request: HttpRequest, scene: Scene) -> HttpResponse:
    content = book.draw(scene)
    return _file(scene, "chronicle", "html", "text/html; charset=utf-8", content)


def _file(
    scene: Scene, what: str, ending: str, content_type: str, content: bytes, to_save: bool = True
) -> HttpResponse:
    side = f"-{scene.viewer.role.value}-only" if policy.READ_OWN_SECRETS(scene.viewer) else ""
    return campaign_file(scene.campaign, f"{what}{side}.{ending}", content_type, content, to_save)
