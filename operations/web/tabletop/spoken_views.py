"""The pages of play on one laptop."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from operations.play import planning as services
from operations.play import spoken
from operations.reading import plans as sheets
from operations.state.scene import Scene
from operations.web.pages import render_scene
from operations.web.planning.editing import edit
from operations.web.planning.forms import StampedForm
from tribes.access import campaign_view, refuse
from tribes.errors import Refused
from tribes.models import Role
from tribes.viewers import Viewer, gm, players

from .spoken_editor import SpokenEditor


@campaign_view(gm)
@require_safe
def spoken_plan(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    is_open = scene.planning_is_open
    if not (is_open and scene.is_shown):
        state = {"open": is_open, "locked": scene.is_locked, "sealed": bool(sheets.sealed_side_plan(scene))}
        return render_scene(request, scene, "tabletop/spoken.html", 200, **state)
    revision = scene.plan_revision(Role.PLAYER)
    sheet = sheets.open_resistance_plan(scene, scene.drafts)
    return render_scene(
        request, scene, "tabletop/spoken.html", open=True, locked=True, sheet=sheet, revision=revision
    )


@campaign_view(gm)
@require_http_methods(["GET", "POST"])
def edit_order(request: HttpRequest, viewer: Viewer, number: int | None = None) -> HttpResponse:
    scene = Scene(viewer)
    if request.method == "GET" and not scene.is_shown:
        return redirect(viewer.url("spoken-plan"))
    return edit(request, SpokenEditor(scene, number))


@campaign_view(gm)
@require_POST
def remove_order(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    def remove(round_number: int, version: int) -> None:
        try:
            services.remove_order(viewer.own_seat, round_number, Role.PLAYER, number, version)
        except services.Overtaken:
            raise Refused(
                "overtaken", _("That order has just been changed, so it was kept. Look it over first.")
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
    if sheets.sealed_side_plan(Scene(viewer)):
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
        return refuse(
            request, Refused("incomplete", _("That form arrived incomplete. Please try again.")), back
        )
    try:
        act(form.cleaned_data["round"], form.cleaned_data["version"])
    except Refused as refusal:
        return refuse(request, refusal, back)
    return redirect(viewer.url(then))
