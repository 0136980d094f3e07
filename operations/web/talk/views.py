"""The discussions. The play screen's script fetches this page, and takes the remarks from it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from operations.features.by_post.talk import reading, services
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_form, render_scene, sent
from operations.web.play.forms import LARGEST
from tribes.errors import Refused


class EarlierForm(forms.Form):
    room = forms.CharField()
    before = forms.IntegerField(min_value=0, max_value=LARGEST)


class DeleteForm(forms.Form):
    delete = forms.IntegerField(min_value=0, max_value=LARGEST)


@campaign_form(policy.TALK)
def talk(request: HttpRequest, scene: Scene) -> HttpResponse:
    if request.method != "POST":
        return _page(request, scene)
    room, text = request.POST.get("item", ""), request.POST.get("text", "")
    try:
        if "delete" in request.POST:
            services.delete_remark(scene.viewer.own_seat, room, sent(request, DeleteForm)["delete"])
        else:
            services.say(scene.viewer.own_seat, room, text)
    except Refused as refusal:
        return _page(request, scene, 422, refusal=refusal, typed={room: text})
    return redirect(scene.viewer.url("talk"))


def _page(request: HttpRequest, scene: Scene, status: int = 200, **context: object) -> HttpResponse:
    asked = form.cleaned_data if (form := EarlierForm(request.GET)).is_valid() else {}
    shown = [
        reading.room(scene.viewer, key, asked["before"] if asked.get("room") == key else None)
        for key in scene.rooms
    ]
    seat = scene.viewer.own_seat
    deletable = {each for room in shown for each in room.remarks if policy.may_delete_remark(seat, each)}
    context = {"typed": {}} | context | {"rooms": shown, "deletable": deletable, "asked": asked.get("room")}
    return render_scene(request, scene, "talk/talk.html", status, **context)
