from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from operations.play import revising as services
from operations.reading import corrections as selectors
from operations.reading.position import tribe_rows
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_form, campaign_page, render_scene
from tribes.form_pages import posted, refusals_on
from tribes.models import Cell

from . import forms


def _serve(
    request: HttpRequest, scene: Scene, form: Form, save: Callable[[str], None], page: str, **context: Any
) -> HttpResponse:
    if form.is_valid():
        with refusals_on(form):
            save(form.cleaned_data["reason"])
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
        services.revise_tribe(scene.viewer.own_seat, key, form.now, form.wanted, reason)

    return _serve(request, scene, form, save, "tribe", name=scene.names.tribe(key))


@campaign_form(policy.CORRECT)
def disinformation(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = forms.DisinformationForm(posted(request), {"disinformation": scene.position.disinformation})

    def save(reason: str) -> None:
        services.revise_disinformation(scene.viewer.own_seat, form.now, form.wanted, reason)

    return _serve(request, scene, form, save, "disinformation")


@campaign_form(policy.CORRECT_CAPACITY)
def capacity(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = forms.CapacityForm(posted(request), {"capacity": scene.watcher_side.capacity})

    def save(reason: str) -> None:
        services.revise_capacity(scene.viewer.own_seat, form.now, form.wanted, reason)

    return _serve(request, scene, form, save, "capacity")


@campaign_form(policy.CORRECT)
def add_cell(request: HttpRequest, scene: Scene, key: str) -> HttpResponse:
    _require_tribe(scene, key)
    form = forms.AddCellForm(posted(request), initial={"founded": scene.position.tribes[key].founded})

    def save(reason: str) -> None:
        services.add_cell(scene.viewer.own_seat, key, form.cleaned_data["founded"], reason)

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
