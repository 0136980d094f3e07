from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from operations.play import undoing
from operations.reading.corrections import undo_preview
from operations.state import policy
from operations.state.scene import Scene
from operations.state.way_back import Reach
from operations.web.pages import campaign_form, render_scene
from tribes.errors import Refused
from tribes.form_pages import posted

from .forms import UndoForm


@campaign_form(policy.UNDO)
def undo(request: HttpRequest, scene: Scene, reach: Reach) -> HttpResponse:
    preview = undo_preview(scene, reach)
    shown = {"step": scene.campaign.step, "listed": len(preview.entries) if preview else 0}
    form = UndoForm(posted(request), initial=shown)
    if form.is_valid():
        try:
            undoing.undo(scene.viewer.own_seat, reach, **form.cleaned_data)
        except Refused as refusal:
            if form.cleaned_data["step"] != scene.campaign.step:
                # A double click leads to the play screen, since the next undo here would invite a third.
                raise
            form.add_error(None, str(refusal))
            form.data = {**shown, "reason": form.cleaned_data["reason"]}
        else:
            return redirect(scene.viewer.url("board"))
    return render_scene(request, scene, "corrections/undo.html", form=form, preview=preview, reach=reach)
