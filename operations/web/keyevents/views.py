from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from operations.features.secrets.keyevents import reading, services
from operations.features.secrets.keyevents.agenda import agenda
from operations.features.secrets.keyevents.starters import starters
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button, campaign_form, campaign_page, render_scene
from tribes.errors import Refused
from tribes.form_pages import posted, refusals_on

from .forms import KeyEventForm, PostponeForm


@campaign_page(policy.WRITE_KEY_EVENT)
def key_events(request: HttpRequest, scene: Scene) -> HttpResponse:
    cards = reading.key_event_cards(scene)
    return render_scene(request, scene, "keyevents/list.html", cards=cards, starters=starters())


@campaign_form(policy.WRITE_KEY_EVENT)
def write(request: HttpRequest, scene: Scene, number: int | None = None) -> HttpResponse:
    items = agenda(scene)
    if number is None:
        sources = starters() | {str(key): item.event for key, item in items.items()}
        event = sources.get(request.GET.get("from", ""))
    elif number in items:
        event = items[number].event
    else:
        raise Http404
    form = KeyEventForm(posted(request), scene.names, event)
    if form.is_valid():
        with refusals_on(form):
            number = services.write_key_event(scene.viewer.own_seat, form.event, number)
            return redirect(f"{scene.viewer.url('key-events')}#key-event-{number}")
    return render_scene(request, scene, "keyevents/write.html", form=form, item=items.get(number or 0))


# No message below names the key event, since messages also show on a screen that the GM shares.


@campaign_button(policy.WRITE_KEY_EVENT)
def delete(request: HttpRequest, scene: Scene, number: int) -> HttpResponse:
    services.delete_key_event(scene.viewer.own_seat, number)
    return redirect(scene.viewer.url("key-events"))


@campaign_button(policy.DECIDE_KEY_EVENT)
def fire(request: HttpRequest, scene: Scene, number: int) -> None:
    idle = services.fire_key_event(scene.viewer.own_seat, number)
    messages.success(request, _("The key event is fired."))
    if idle:
        warning = ngettext(
            "%(count)s of its effects had nothing to change.",
            "%(count)s of its effects each had nothing to change.",
            idle,
        )
        messages.warning(request, warning % {"count": idle})


@campaign_button(policy.DECIDE_KEY_EVENT)
def postpone(request: HttpRequest, scene: Scene, number: int) -> None:
    form = PostponeForm(request.POST)
    if not form.is_valid():
        raise Refused("incomplete", _("Enter the number of the round to postpone it to."))
    services.postpone_key_event(scene.viewer.own_seat, number, form.cleaned_data["until"])
    messages.success(request, _("You will be prompted again in round %(until)s.") % form.cleaned_data)


@campaign_button(policy.DECIDE_KEY_EVENT)
def drop(request: HttpRequest, scene: Scene, number: int) -> None:
    services.drop_key_event(scene.viewer.own_seat, number)
    messages.success(request, _("The key event is dropped."))


@campaign_button(policy.DECIDE_KEY_EVENT)
def put_back(request: HttpRequest, scene: Scene, number: int) -> None:
    services.put_key_event_back(scene.viewer.own_seat, number)
    messages.success(request, _("You will be prompted again when its condition next holds."))
