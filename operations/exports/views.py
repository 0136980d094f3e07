from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from insurgency.web.heavy import heavy
from tribes.access import anyone, campaign_view
from tribes.viewers import Viewer

from ..history.lives import lives
from ..history.timeline import timeline
from ..phases.sheet import sheet_or_404
from ..scene import Scene, render_scene
from . import book, posts
from .sheets import sheets_for
from .spreadsheets import as_csv, as_xlsx

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@campaign_view(anyone)
@require_safe
def exports(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # Files get passed round, so a side's secrets go only into those that say so.
    shared, sheets = viewer.spectators_ref, sheets_for(Viewer.unseated(viewer.campaign))
    return render_scene(request, Scene(viewer), "exports/exports.html", shared=shared, sheets=sheets)


@heavy
@campaign_view(anyone)
@require_safe
def copy_round(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    scene = Scene(viewer)
    sheet = sheet_or_404(scene, number)
    texts: dict[str, object] = {}
    if sheet.changes:
        post = posts.post_of(scene, sheet, sheet.changes)
        texts = {name: write(post) for name, write in posts.FORMATS.items()}
        texts["discord"] = posts.as_discord(post)
    return render_scene(request, scene, "exports/copy.html", number=number, texts=texts)


@heavy
@campaign_view(anyone)
@require_safe
def history_csv(request: HttpRequest, viewer: Viewer, table: str) -> HttpResponse:
    if (sheet := sheets_for(viewer).get(table)) is None:
        raise Http404
    scene = Scene(viewer)
    return _file(viewer, table, "csv", "text/csv; charset=utf-8", as_csv(sheet.rows(scene, timeline(scene))))


@heavy
@campaign_view(anyone)
@require_safe
def history_xlsx(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    past = timeline(scene)
    sheets = {str(sheet.title): sheet.rows(scene, past) for sheet in sheets_for(viewer).values()}
    return _file(viewer, "history", "xlsx", XLSX, as_xlsx(sheets))


@heavy
@campaign_view(anyone)
@require_safe
def print_chronicle(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return HttpResponse(_book(viewer, online=True))


@heavy
@campaign_view(anyone)
@require_safe
def chronicle_file(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _file(viewer, "chronicle", "html", "text/html; charset=utf-8", _book(viewer).encode())


def _book(viewer: Viewer, online: bool = False) -> str:
    scene = Scene(viewer)
    past = timeline(scene)
    context = {
        "viewer": viewer,
        "scene": scene,
        "names": scene.names,
        "online": online,
        "styles": book.styles(),
        "leaves": book.leaves(scene),
        "moods": book.moods(scene, past),
        "fallen": [life for life in lives(past).values() if life.end],
    }
    return render_to_string("exports/book.html", context)


def _file(viewer: Viewer, what: str, ending: str, content_type: str, content: bytes) -> HttpResponse:
    side = f"-{viewer.role.value}-only" if viewer.plays else ""
    name = f"{slugify(viewer.campaign.name) or 'campaign'}-{what}{side}.{ending}"
    disposition = content_disposition_header(as_attachment=True, filename=name) or ""
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
