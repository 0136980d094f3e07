from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from operations.play.campaigns import rename_cell
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import render_scene
from tribes.access import campaign_view
from tribes.errors import Refused
from tribes.viewers import Viewer, anyone

from .forms import CellNameForm
from .overview import draw_overview, shared_overview


@campaign_view(anyone)
@require_safe
def board(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    return render_scene(
        request,
        scene,
        "board/board.html",
        overview=shared_overview(scene) if "X-Live" in request.headers else draw_overview(scene),
        no_players=not any(seat.role == "player" for seat in scene.seats),
    )


@campaign_view(policy.RENAME_CELL)
@require_http_methods(["GET", "POST"])
def rename(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    scene = Scene(viewer)
    cell = scene.names.cells.get(key)
    if cell is None or cell.founded_in is None:
        raise Http404
    form = CellNameForm(
        request.POST if request.method == "POST" else None, initial={"name": scene.names.cell(key)}
    )
    if form.is_valid():
        try:
            rename_cell(viewer.own_seat, key, form.cleaned_data["name"])
        except Refused as refusal:
            form.add_error("name", str(refusal))
        else:
            return redirect(viewer.url("board") + "#cells")
    return render_scene(
        request,
        scene,
        "board/rename.html",
        422 if form.errors else 200,
        form=form,
        name=scene.names.cell(key),
    )
