from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from msgspec.structs import replace

from operations.features.setting_up.houserules import pictures
from operations.models import ValleyPicture
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button, campaign_form, campaign_page
from tribes.form_pages import refusals_on
from tribes.viewers import anyone

from .editing import Editor
from .forms import PictureForm
from .mapform import MapForm

A_YEAR = 365 * 24 * 3600


@campaign_form(policy.EDIT_RULES)
def edit_map(request: HttpRequest, scene: Scene) -> HttpResponse:
    editor = Editor(request, scene, "rules-map")
    form = MapForm(None if editor.data is None else request.POST, editor.ruleset.rules)
    if form.is_valid() and editor.save(lambda old: replace(old, rules=form.applied_to(old.rules))):
        return editor.done()
    return editor.page("map", form=form, spots=form.spots(), picture_form=PictureForm())


@campaign_button(policy.EDIT_RULES)
def change_picture(request: HttpRequest, scene: Scene) -> HttpResponse:
    if "remove" in request.POST:
        pictures.remove_picture(scene.viewer.own_seat)
        return redirect(scene.viewer.url("rules-map"))
    upload = PictureForm(request.POST, request.FILES)
    if upload.is_valid():
        with refusals_on(upload, "picture"):
            pictures.set_picture(scene.viewer.own_seat, upload.cleaned_data["picture"])
            messages.success(request, _("The picture is now behind everyone's map."))
            return redirect(scene.viewer.url("rules-map"))
    editor = Editor(request, scene, "rules-map")
    editor.refusal = str(upload.errors["picture"][0])
    form = MapForm(None, editor.ruleset.rules)
    return editor.page("map", form=form, spots=form.spots(), picture_form=upload)


@campaign_page(anyone)
def picture(request: HttpRequest, scene: Scene) -> HttpResponse:
    stored = get_object_or_404(ValleyPicture, campaign=scene.campaign)
    response = HttpResponse(bytes(stored.webp), content_type="image/webp")
    if request.GET.get("v") == stored.digest:
        response["Cache-Control"] = f"private, max-age={A_YEAR}, immutable"
    return response
