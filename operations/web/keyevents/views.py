from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from operations.features.secrets.keyevents import reading, services
from operations.features.secrets.keyevents.starters import starters
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import render_scene
from tribes.access import campaign_view
from tribes.errors import Refused
from tribes.form_pages import form_page, posted, refusals_on
from tribes.viewers import Viewer

from .forms import KeyEventForm, PostponeForm


@campaign_view(policy.WRITE_KEY_EVENT)
@require_safe
def key_events(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    cards = reading.key_event_cards(scene)
    return render_scene(request, scene, "keyevents/list.html", cards=cards, starters=starters())


@campaign_view(policy.WRITE_KEY_EVENT)
@form_page
def write(request: HttpRequest, viewer: Viewer, number: int | None = None) -> HttpResponse:
    scene = Scene(viewer)
    items = reading.items_of(scene)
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
            number = services.write_key_event(viewer.own_seat, form.event, number)
            return redirect(f"{viewer.url('key-events')}#key-event-{number}")
    return render_scene(request, scene, "keyevents/write.html", form=form, item=items.get(number or 0))


# No message below names the key event, since messages also show on a screen that the GM shares.


@campaign_view(policy.WRITE_KEY_EVENT)
@require_POST
def delete(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    services.delete_key_event(viewer.own_seat, number)
    return redirect(viewer.url("key-events"))


@campaign_view(policy.DECIDE_KEY_EVENT)
@require_POST
def fire(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    idle = services.fire_key_event(viewer.own_seat, number)
    messages.success(request, _("The key event is fired."))
    if idle:
        warning = ngettext(
            "%(count)s of its effects had nothing to change.",
            "%(count)s of its effects each had nothing to change.",
            idle,
        )
        messages.warning(request, warning % {"count": idle})
    return _back(request, viewer)


@campaign_view(policy.DECIDE_KEY_EVENT)
@require_POST
def postpone(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    form = PostponeForm(request.POST)
    if not form.is_valid():
        raise Refused("incomplete", _("Enter the number of the round to postpone it to."))
    services.postpone_key_event(viewer.own_seat, number, form.cleaned_data["until"])
    messages.success(request, _("You will be prompted again in round %(until)s.") % form.cleaned_data)
    return _back(request, viewer)


@campaign_view(policy.DECIDE_KEY_EVENT)
@require_POST
def drop(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    services.drop_key_event(viewer.own_seat, number)
    messages.success(request, _("The key event is dropped."))
    return _back(request, viewer)


@campaign_view(policy.DECIDE_KEY_EVENT)
@require_POST
def put_back(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    services.put_key_event_back(viewer.own_seat, number)
    messages.success(request, _("You will be prompted again when its condition next holds."))
    return _back(request, viewer)


def _back(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return redirect(viewer.url("key-events" if request.POST.get("back") == "key-events" else "board"))
