"""The discussions. The play screen's script fetches this page, and takes the remarks from it."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from operations.features.by_post.talk import reading, services
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import render_scene, sent
from operations.web.play.forms import LARGEST
from tribes.access import campaign_view
from tribes.errors import Refused
from tribes.form_pages import form_page
from tribes.viewers import Viewer


class EarlierForm(forms.Form):
    room = forms.CharField()
    before = forms.IntegerField(min_value=0, max_value=LARGEST)


class DeleteForm(forms.Form):
    delete = forms.IntegerField(min_value=0, max_value=LARGEST)


@campaign_view(policy.TALK)
@form_page
def talk(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        return _page(request, viewer)
    room, text = request.POST.get("item", ""), request.POST.get("text", "")
    try:
        if "delete" in request.POST:
            services.delete_remark(viewer.own_seat, room, sent(request, DeleteForm)["delete"])
        else:
            services.say(viewer.own_seat, room, text)
    except Refused as refusal:
        return _page(request, viewer, 422, refusal=refusal, typed={room: text})
    return redirect(viewer.url("talk"))


def _page(request: HttpRequest, viewer: Viewer, status: int = 200, **context: object) -> HttpResponse:
    asked = form.cleaned_data if (form := EarlierForm(request.GET)).is_valid() else {}
    shown = [
        reading.room(viewer, key, asked["before"] if asked.get("room") == key else None)
        for key in policy.rooms_of(viewer)
    ]
    deletable = [
        each for room in shown for each in room.remarks if policy.may_delete_remark(viewer.own_seat, each)
    ]
    context = (
        {"typed": {}} | context | {"rooms": shown, "deletable": set(deletable), "asked": asked.get("room")}
    )
    return render_scene(request, Scene(viewer), "talk/talk.html", status, **context)
