from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from operations.play import revising as services
from operations.reading import corrections as selectors
from operations.reading.position import tribe_rows
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import render_scene
from tribes.access import campaign_view
from tribes.errors import Refused
from tribes.form_pages import form_page, posted
from tribes.models import Cell
from tribes.viewers import Viewer

from . import forms

F = TypeVar("F", bound=forms.ReasonForm)


def _serve(
    request: HttpRequest, scene: Scene, form: F, save: Callable[[str], None], page: str, **context: Any
) -> HttpResponse:
    if form.is_valid():
        try:
            save(form.cleaned_data["reason"])
        except Refused as refusal:
            form.add_error(None, str(refusal))
            if isinstance(refusal, services.Stale) and isinstance(form, forms.CorrectionForm):
                form.catch_up(refusal.now)
        else:
            messages.success(request, _("The correction is made and logged."))
            return redirect(scene.viewer.url("corrections"))
    sealed = scene.phase.is_sealed
    return render_scene(request, scene, f"corrections/{page}.html", form=form, sealed=sealed, **context)


def _require_tribe(scene: Scene, key: str) -> None:
    if key not in scene.rules.valley:
        raise Http404


def _cell(scene: Scene, key: str) -> Cell:
    if key not in (cells := selectors.correctable_cells(scene)):
        raise Http404
    return cells[key]


@campaign_view(policy.CORRECT)
@require_safe
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    cells = selectors.correctable_cells(scene).values()
    return render_scene(
        request,
        scene,
        "corrections/corrections.html",
        tribes=tribe_rows(scene),
        living=[cell for cell in cells if cell.alive],
        fallen=[cell for cell in cells if not cell.alive],
        latest=selectors.latest_corrections(scene),
        names=scene.names,
    )


@campaign_view(policy.CORRECT)
@form_page
def tribe(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    scene = Scene(viewer)
    _require_tribe(scene, key)
    form = forms.CorrectTribeForm(posted(request), services.tribe_values(scene.position, key))

    def save(reason: str) -> None:
        services.revise_tribe(viewer.own_seat, key, form.shown, form.wanted, reason)

    return _serve(request, scene, form, save, "tribe", name=scene.names.tribe(key))


@campaign_view(policy.CORRECT)
@form_page
def disinformation(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    form = forms.DisinformationForm(posted(request), {"disinformation": scene.position.disinformation})

    def save(reason: str) -> None:
        services.revise_disinformation(viewer.own_seat, form.shown, form.wanted, reason)

    return _serve(request, scene, form, save, "disinformation")


@campaign_view(policy.CORRECT_CAPACITY)
@form_page
def capacity(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    form = forms.CapacityForm(posted(request), {"capacity": scene.watcher_side.capacity})

    def save(reason: str) -> None:
        services.revise_capacity(viewer.own_seat, form.shown, form.wanted, reason)

    return _serve(request, scene, form, save, "capacity")


@campaign_view(policy.CORRECT)
@form_page
def add_cell(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    scene = Scene(viewer)
    _require_tribe(scene, key)
    form = forms.CorrectionForm(posted(request), {"founded": scene.position.tribes[key].founded})

    def save(reason: str) -> None:
        services.add_cell(viewer.own_seat, key, form.shown["founded"], reason)

    crowded = selectors.crowded(scene, key)
    return _serve(request, scene, form, save, "add_cell", name=scene.names.tribe(key), crowded=crowded)


@campaign_view(policy.CORRECT)
@form_page
def destroy_cell(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    scene = Scene(viewer)
    _cell(scene, key)
    save = partial(services.destroy_cell, viewer.own_seat, key)
    form = forms.ReasonForm(posted(request))
    return _serve(request, scene, form, save, "destroy_cell", name=scene.names.cell(key))


@campaign_view(policy.CORRECT)
@form_page
def restore_cell(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    scene = Scene(viewer)
    crowded = selectors.crowded(scene, _cell(scene, key).home)
    save = partial(services.restore_cell, viewer.own_seat, key)
    form = forms.ReasonForm(posted(request))
    return _serve(request, scene, form, save, "restore_cell", name=scene.names.cell(key), crowded=crowded)
