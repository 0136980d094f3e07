from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from operations.play import revising as services
from operations.reading import corrections as selectors
from operations.reading.position import tribe_rows
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_form, campaign_page, render_scene
from tribes.errors import Refused
from tribes.form_pages import posted
from tribes.models import Cell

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


@campaign_page(policy.CORRECT)
def overview(request: HttpRequest, scene: Scene) -> HttpResponse:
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


@campaign_form(policy.CORRECT)
def tribe(request: HttpRequest, scene: Scene, key: str) -> HttpResponse:
    _require_tribe(scene, key)
    form = forms.CorrectTribeForm(posted(request), services.tribe_values(scene.position, key))

    def save(reason: str) -> None:
        services.revise_tribe(scene.viewer.own_seat, key, form.shown, form.wanted, reason)

    return _serve(request, scene, form, save, "tribe", name=scene.names.tribe(key))


@campaign_form(policy.CORRECT)
def disinformation(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = forms.DisinformationForm(posted(request), {"disinformation": scene.position.disinformation})

    def save(reason: str) -> None:
        services.revise_disinformation(scene.viewer.own_seat, form.shown, form.wanted, reason)

    return _serve(request, scene, form, save, "disinformation")


@campaign_form(policy.CORRECT_CAPACITY)
def capacity(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = forms.CapacityForm(posted(request), {"capacity": scene.watcher_side.capacity})

    def save(reason: str) -> None:
        services.revise_capacity(scene.viewer.own_seat, form.shown, form.wanted, reason)

    return _serve(request, scene, form, save, "capacity")


@campaign_form(policy.CORRECT)
def add_cell(request: HttpRequest, scene: Scene, key: str) -> HttpResponse:
    _require_tribe(scene, key)
    form = forms.CorrectionForm(posted(request), {"founded": scene.position.tribes[key].founded})

    def save(reason: str) -> None:
        services.add_cell(scene.viewer.own_seat, key, form.shown["founded"], reason)

    crowded = selectors.crowded(scene, key)
    return _serve(request, scene, form, save, "add_cell", name=scene.names.tribe(key), crowded=crowded)


@campaign_form(policy.CORRECT)
def destroy_cell(request: HttpRequest, scene: Scene, key: str) -> HttpResponse:
    _cell(scene, key)
    save = partial(services.destroy_cell, scene.viewer.own_seat, key)
    form = forms.ReasonForm(posted(request))
    return _serve(request, scene, form, save, "destroy_cell", name=scene.names.cell(key))


@campaign_form(policy.CORRECT)
def restore_cell(request: HttpRequest, scene: Scene, key: str) -> HttpResponse:
    crowded = selectors.crowded(scene, _cell(scene, key).home)
    save = partial(services.restore_cell, scene.viewer.own_seat, key)
    form = forms.ReasonForm(posted(request))
    return _serve(request, scene, form, save, "restore_cell", name=scene.names.cell(key), crowded=crowded)
