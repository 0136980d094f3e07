from collections.abc import Callable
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

Service = Callable[..., None]


def _serve(
    request: HttpRequest, scene: Scene, page: str, form: Form, save: Service, *about: Any, **context: Any
) -> HttpResponse:
    """`save` gets the seat, what the correction is `about`, and the form's data."""
    if form.is_valid():
        with refusals_on(form):
            save(scene.viewer.own_seat, *about, **form.cleaned_data)
            messages.success(request, _("The correction is made and logged."))
            return redirect(scene.viewer.url("corrections"))
    sealed = scene.phase.is_sealed
    return render_scene(request, scene, f"corrections/{page}.html", form=form, sealed=sealed, **context)


def _tribe_name(scene: Scene, key: str) -> str:
    if key not in scene.rules.valley:
        raise Http404
    return scene.names.tribe(key)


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
    name = _tribe_name(scene, key)
    form = forms.CorrectTribeForm(posted(request), services.tribe_values(scene.position, key))
    return _serve(request, scene, "tribe", form, services.revise_tribe, key, form.initial, name=name)


@campaign_form(policy.CORRECT)
def disinformation(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = forms.DisinformationForm(posted(request), {"disinformation": scene.position.disinformation})
    return _serve(request, scene, "disinformation", form, services.revise_disinformation, form.initial)


@campaign_form(policy.CORRECT_CAPACITY)
def capacity(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = forms.CapacityForm(posted(request), {"capacity": scene.watcher_side.capacity})
    return _serve(request, scene, "capacity", form, services.revise_capacity, form.initial)


@campaign_form(policy.CORRECT)
def add_cell(request: HttpRequest, scene: Scene, key: str) -> HttpResponse:
    name = _tribe_name(scene, key)
    form = forms.AddCellForm(posted(request), initial={"founded": scene.position.tribes[key].founded})
    crowded = selectors.crowded(scene, key)
    return _serve(request, scene, "add_cell", form, services.add_cell, key, name=name, crowded=crowded)


@campaign_form(policy.CORRECT)
def destroy_cell(request: HttpRequest, scene: Scene, key: str) -> HttpResponse:
    name = scene.names.cell(_cell(scene, key).key)
    form = forms.ReasonForm(posted(request))
    return _serve(request, scene, "destroy_cell", form, services.destroy_cell, key, name=name)


@campaign_form(policy.CORRECT)
def restore_cell(request: HttpRequest, scene: Scene, key: str) -> HttpResponse:
    context = {"crowded": selectors.crowded(scene, _cell(scene, key).home), "name": scene.names.cell(key)}
    form = forms.ReasonForm(posted(request))
    return _serve(request, scene, "restore_cell", form, services.restore_cell, key, **context)
