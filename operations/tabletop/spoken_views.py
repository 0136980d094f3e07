"""The pages of play on one laptop."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tribes.access import campaign_view, gm, players, refuse
from tribes.errors import Refused
from tribes.models import Role
from tribes.viewers import Viewer

from ..models import Round
from ..planning import services, sheets
from ..planning.editing import edit
from ..planning.forms import StampedForm
from ..scene import Scene, render_scene
from . import spoken
from .lock import is_locked, is_shown
from .spoken_editor import SpokenEditor, shown_operations


@campaign_view(gm)
@require_safe
def spoken_plan(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    is_open = sheets.is_open(scene)
    if not (is_open and is_shown(scene)):
        state = {"open": is_open, "locked": is_locked(scene), "sealed": bool(sheets.sealed_sheet(scene))}
        return render_scene(request, scene, "tabletop/spoken.html", 200, **state)
    # Read before the orders, so that the ready button never stands for a newer plan than the one shown.
    revision = Round.objects.values_list("plan_revision", flat=True).get(pk=scene.round_id)
    sheet = sheets.resistance_sheet(scene, shown_operations(scene))
    return render_scene(
        request, scene, "tabletop/spoken.html", open=True, locked=True, sheet=sheet, revision=revision
    )


@campaign_view(gm)
@require_http_methods(["GET", "POST"])
def edit_order(request: HttpRequest, viewer: Viewer, number: int | None = None) -> HttpResponse:
    scene = Scene(viewer)
    if request.method == "GET" and not is_shown(scene):
        return redirect(viewer.url("spoken-plan"))
    return edit(request, SpokenEditor(scene, number))


@campaign_view(gm)
@require_POST
def remove_order(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    def remove(round_number: int, version: int) -> None:
        with spoken.taking_down(viewer.own_seat, round_number):
            try:
                services.remove_order(viewer.own_seat, round_number, Role.PLAYER, number, version)
            except services.Overtaken:
                raise Refused(
                    _("That order has just been changed, so it was kept. Look it over first.")
                ) from None

    return _act(request, viewer, remove)


@campaign_view(gm)
@require_POST
def lock(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _act(request, viewer, partial(spoken.lock_watchers, viewer.own_seat))


@campaign_view(gm)
@require_POST
def unlock(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _act(request, viewer, lambda number, _version: spoken.undo_lock(viewer.own_seat, number), "plan")


@campaign_view(players)
@require_POST
def show(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _act(request, viewer, lambda number, _version: spoken.show_plan(viewer.own_seat, number), "plan")


@campaign_view(gm)
@require_POST
def ready(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if sheets.sealed_sheet(Scene(viewer)):
        # The second click of a double click.
        return redirect(viewer.url("spoken-plan"))
    return _act(request, viewer, partial(spoken.mark_resistance_ready, viewer.own_seat))


def _act(
    request: HttpRequest, viewer: Viewer, act: Callable[[int, int], None], then: str = "spoken-plan"
) -> HttpResponse:
    """Call `act` with the round and the version that the form carries."""
    back = viewer.url("spoken-plan" if viewer.is_gm else "plan")
    form = StampedForm(request.POST)
    if not form.is_valid():
        return refuse(request, Refused(_("That form arrived incomplete. Please try again.")), back)
    try:
        act(form.cleaned_data["round"], form.cleaned_data["version"])
    except Refused as refusal:
        return refuse(request, refusal, back)
    return redirect(viewer.url(then))
