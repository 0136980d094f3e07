from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from operations.play import planning as services
from operations.reading import plans as sheets
from operations.state.scene import Scene
from operations.web.pages import render_scene
from tribes.access import campaign_view, refuse
from tribes.errors import Refused
from tribes.models import Role
from tribes.viewers import Viewer, gm, players, sides

from .editing import edit
from .forms import ReadyForm, StampedForm
from .order_editor import ResistanceEditor
from .watcher_editor import WatcherEditor


@campaign_view(sides)
@require_safe
def plan(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    if not scene.planning_is_open:
        sealed = sheets.sealed_side_plan(scene)
        dropped = sheets.dropped_orders(scene) if sealed else []
        return render_scene(request, scene, "planning/plan.html", sheet=sealed, dropped=dropped)
    sheet = sheets.open_watcher_plan(scene) if viewer.is_gm else sheets.open_resistance_plan(scene)
    seats = [seat for seat in scene.seats if seat.role != Role.SPECTATOR]
    return render_scene(request, scene, "planning/plan.html", sheet=sheet, open=True, seats=seats)


@campaign_view(players)
@require_http_methods(["GET", "POST"])
def edit_order(request: HttpRequest, viewer: Viewer, number: int | None = None) -> HttpResponse:
    return edit(request, ResistanceEditor(Scene(viewer), number))


@campaign_view(gm)
@require_http_methods(["GET", "POST"])
def edit_watcher_order(request: HttpRequest, viewer: Viewer, number: int | None = None) -> HttpResponse:
    scene = Scene(viewer)
    if request.method == "GET" and scene.is_locked:
        return redirect(viewer.url("plan"))
    return edit(request, WatcherEditor(scene, number))


@campaign_view(players)
@require_POST
def remove_order(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    return _remove(request, viewer, Role.PLAYER, number)


@campaign_view(gm)
@require_POST
def remove_watcher_order(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    return _remove(request, viewer, Role.GM, number)


@campaign_view(sides)
@require_POST
def ready(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = ReadyForm(request.POST)
    if not form.is_valid():
        return incomplete(request, viewer)
    sent = form.cleaned_data
    try:
        services.mark_ready(viewer.own_seat, sent["round"], sent["ready"], sent["version"])
    except Refused as refusal:
        # The last mark seals the plans, so its double click comes too late. That is no error.
        scene = Scene(viewer)
        if not (sent["ready"] and sent["round"] == scene.number and sheets.sealed_side_plan(scene)):
            return refuse(request, refusal, viewer.url("plan"))
    return redirect(viewer.url("plan") + "#ready")


def _remove(request: HttpRequest, viewer: Viewer, side: Role, number: int) -> HttpResponse:
    form = StampedForm(request.POST)
    if not form.is_valid():
        return incomplete(request, viewer)
    try:
        services.remove_order(
            viewer.own_seat, form.cleaned_data["round"], side, number, form.cleaned_data["version"]
        )
    except services.Overtaken:
        messages.warning(request, _("That order has just been changed, so it was kept. Look it over first."))
    except Refused as refusal:
        return refuse(request, refusal, viewer.url("plan"))
    return redirect(viewer.url("plan"))


def incomplete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return refuse(
        request,
        Refused("incomplete", _("That form arrived incomplete. Please try again.")),
        viewer.url("plan"),
    )
