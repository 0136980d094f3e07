"""The play screen's address, the table screen, and the buttons that move a round on."""

from collections.abc import Callable

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from operations.models import Phase
from operations.play import spoken, telling
from operations.play.planning import mark_ready
from operations.play.requests import ask_for_phase
from operations.reading.position import last_report
from operations.reading.report import RoundReport
from operations.reading.team import Team
from operations.reading.telling import place_in_the_telling, telling_of
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button, campaign_page, sent
from tribes.access import PUBLIC, refuse
from tribes.accounts.preferences import BROWSER_ZONE_COOKIE
from tribes.errors import Refused
from tribes.viewers import anyone

from .forms import BeatForm, MomentForm, RoundForm, StampedForm
from .screen import PlayScreen


@campaign_page(anyone)
def board(request: HttpRequest, scene: Scene) -> HttpResponse:
    response = _screen_asked_for(request, scene).respond()
    if "plain" in request.GET:
        response.delete_cookie(BROWSER_ZONE_COOKIE)
    return response


def _screen_asked_for(request: HttpRequest, scene: Scene) -> PlayScreen:
    if "spoken" in request.GET and policy.SEAL_SPOKEN_PLAN(scene.viewer):
        return PlayScreen(request, scene, spoken=True)
    asked = moment.cleaned_data if request.GET and (moment := MomentForm(request.GET)).is_valid() else {}
    number, beat = place_in_the_telling(scene)
    if asked.get("round") and (asked["round"] != number or asked["beat"] is not None):
        number, beat = asked["round"], asked["beat"] or 0
    told = telling_of(scene, number, beat) if number and number <= scene.number else None
    return PlayScreen(request, scene, told)


@campaign_page(anyone)
def table_screen(request: HttpRequest, scene: Scene) -> HttpResponse:
    shown, beat = Scene(scene.viewer.spectating), scene.campaign.told_beat
    reported = last_report(shown)
    told = telling_of(shown, reported, beat) if reported and beat is not None else None
    last = RoundReport(shown, reported) if reported and not told else None
    response = PlayScreen(request, shown, told).respond(template="play/table_screen.html", last=last)
    is_public = scene.viewer.ref.startswith(PUBLIC)
    return _embeddable(response) if is_public and scene.campaign.embeddable else response


def _embeddable(response: HttpResponse) -> HttpResponse:
    """Let any site frame this response, as the X-Frame-Options and CSP decorators would.

    `frame-ancestors` is removed, since even `*` would shut out desktop programs and local files.
    """
    vars(response).update(xframe_options_exempt=True, _csp_replace={"frame-ancestors": None})
    return response


@campaign_button(policy.ROLL_UNREST)
def run_phase(request: HttpRequest, scene: Scene, phase: str, step: int) -> None:
    if phase not in policy.RUN_PHASE:
        raise Http404
    if not policy.RUN_PHASE[Phase(phase)](scene.viewer):
        raise PermissionDenied(str(policy.other_seat()))
    ask_for_phase(scene.viewer.own_seat, Phase(phase), step)


@campaign_button(policy.MARK_READY)
def ready(request: HttpRequest, scene: Scene) -> HttpResponse:
    seat, form = scene.viewer.own_seat, sent(request, StampedForm)
    if form["ready"] and _warns_of_idle_cells(request, scene):
        return redirect(scene.viewer.url("board"))
    return _seal(request, scene, lambda: mark_ready(seat, form["round"], form["ready"], form["version"]))


def _warns_of_idle_cells(request: HttpRequest, scene: Scene) -> bool:
    """A leader is warned once a round, since a cell may lie low on purpose."""
    key = f"warned-of-idle-cells-{scene.campaign.pk}"
    if request.session.get(key) == scene.number or not (idle := Team(scene).idle):
        return False
    request.session[key] = scene.number
    words = _("Without an order: %(cells)s. If that is what you want, press the button again.")
    messages.warning(request, words % {"cells": scene.names.cell_list(idle)})
    return True


@campaign_button(policy.SEAL_SPOKEN_PLAN)
def spoken_ready(request: HttpRequest, scene: Scene) -> HttpResponse:
    def act() -> None:
        form = sent(request, StampedForm)
        spoken.mark_resistance_ready(scene.viewer.own_seat, form["round"], form["version"])

    return _seal(request, scene, act, "?spoken")


def _seal(request: HttpRequest, scene: Scene, act: Callable[[], None], query: str = "") -> HttpResponse:
    try:
        act()
    except Refused as refusal:
        # The last mark seals the plans, so the second click of a double click comes too late. That is no
        # error.
        late = refusal.code == "sealed" and refusal.data["number"] == scene.campaign.round_number
        if not (late and request.POST.get("ready")):
            return refuse(request, refusal, scene.viewer.url("board") + query)
    return redirect(scene.viewer.url("board") + query)


@campaign_button(policy.LOCK_WATCHERS)
def lock(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = sent(request, StampedForm)
    spoken.lock_watchers(scene.viewer.own_seat, form["round"], form["version"])
    return redirect(scene.viewer.url("board") + "?spoken")


@campaign_button(policy.UNLOCK_WATCHERS)
def unlock(request: HttpRequest, scene: Scene) -> None:
    spoken.undo_lock(scene.viewer.own_seat, sent(request, RoundForm)["round"])


@campaign_button(policy.SHOW_PLAN)
def show_plan(request: HttpRequest, scene: Scene) -> None:
    spoken.show_plan(scene.viewer.own_seat, sent(request, RoundForm)["round"])


@campaign_button(policy.TELL_REPORT)
def tell(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = sent(request, BeatForm)
    telling.tell(scene.viewer.own_seat, form["round"], form["beat"])
    return redirect(f"{scene.viewer.url('board')}?round={form['round']}&beat={form['beat']}")


@campaign_button(policy.WATCH_REPORT)
def watched(request: HttpRequest, scene: Scene) -> None:
    telling.mark_watched(scene.viewer.own_seat, sent(request, RoundForm)["round"])
