from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from insurgency.web.forms import EditForm
from operations.play.campaigns import rename_cell
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_form, render_scene
from tribes.form_pages import posted, refusals_on


class CellNameForm(EditForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=60,
        required=False,
        help_text=_("Leave it empty for the cell's code name."),
    )


@campaign_form(policy.RENAME_CELL)
def rename(request: HttpRequest, scene: Scene, key: str) -> HttpResponse:
    cell = scene.names.cells.get(key)
    if cell is None or cell.founded_in is None:
        raise Http404
    form = CellNameForm(posted(request), initial={"name": scene.names.cell(key)})
    if form.is_valid():
        with refusals_on(form, "name"):
            rename_cell(scene.viewer.own_seat, key, form.cleaned_data["name"])
            return redirect(scene.viewer.url("cell", key))
    return render_scene(request, scene, "history/rename.html", form=form, name=scene.names.cell(key))
