from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import replace_url

from operations.features.missions import services
from operations.features.missions.actions import ACTIONS
from operations.features.missions.reading.briefing import briefing_of
from operations.features.missions.reading.page import MissionPage
from operations.features.missions.typed import DiceDue
from operations.features.story.evening import Evening
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button, campaign_page, incomplete, render_scene
from operations.web.play.forms import MissionForm
from tribes.errors import Refused


@campaign_page(policy.PLAY_MISSION)
def mission(request: HttpRequest, scene: Scene) -> HttpResponse:
    return _page(request, scene, request.GET, request.GET if "preview" in request.GET else None)


@campaign_page(policy.READ_GM_SECRETS)
def gm_sheet(request: HttpRequest, scene: Scene) -> HttpResponse:
    return render_scene(request, scene, "missions/gm_sheet.html", evening=Evening(scene))


@campaign_button(policy.PLAY_MISSION)
def act(request: HttpRequest, scene: Scene) -> HttpResponse:
    sent = request.POST
    name, key, seen = sent.get("do", ""), sent.get("unit", ""), _count(sent.get("seen"))
    if name not in ACTIONS or seen is None:
        return _page(request, scene, {}, status=422, refusal=str(incomplete()))
    if "preview" in sent or not ACTIONS[name].records:
        return _page(request, scene, sent, sent)
    try:
        step = services.act(scene.viewer.own_seat, name, key, sent, seen, typed=sent.get("typed") == "on")
    except services.Invalid as invalid:
        return _page(request, scene, sent, sent, 422, refusal=str(invalid), form=invalid.form)
    except Refused as refusal:
        return _page(request, scene, sent, sent, 422, refusal=str(refusal))
    except DiceDue as due:
        return _page(request, scene, sent, sent, 422, throws=due.throws, refusal=str(due))
    return _done(request, scene, step.shown, acted=True, then="add-character" if name == "sheets" else "")


@campaign_button(policy.PLAY_MISSION)
def undo(request: HttpRequest, scene: Scene) -> HttpResponse:
    sent = request.POST
    try:
        services.undo_step(scene.viewer.own_seat, _count(sent.get("length")))
    except Refused as refusal:
        return _page(request, scene, sent, status=422, refusal=str(refusal))
    return _done(request, scene, sent.get("unit", ""), acted=True)


@campaign_button(policy.PLAY_MISSION)
def dice(request: HttpRequest, scene: Scene) -> HttpResponse:
    scene.viewer.own_seat.real_dice = real = request.POST.get("real") == "on"
    services.choose_dice(scene.viewer.own_seat, real)
    return _done(request, scene, request.POST.get("unit", ""))


def _count(text: str | None) -> int | None:
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 9 else None


def _done(request: HttpRequest, scene: Scene, key: str, acted: bool = False, then: str = "") -> HttpResponse:
    """Show the table after a step. `then` names the action whose form opens next."""
    asked = {"unit": key, "do": then}
    if _part(request):
        return _page(request, scene, asked, acted=acted)
    return redirect(MissionPage(scene, asked).url(do=then))


def _part(request: HttpRequest) -> str:
    """Name the part of the page that htmx asks for. An empty name stands for the whole page."""
    target = request.headers.get("HX-Target", "").partition("#")[2]
    return target if target in ("table", "preview") else ""


def _page(
    request: HttpRequest,
    scene: Scene,
    asked: Mapping[str, Any],
    sent: Mapping[str, Any] | None = None,
    status: int = 200,
    **context: Any,
) -> HttpResponse:
    page = MissionPage(scene, asked)
    action = ACTIONS.get(asked.get("do", ""))
    # If the unit that was asked for has left the scene, the form must not open for the viewer's own unit
    # instead.
    gone = action and action.needs_unit and asked.get("unit") != page.actor.key
    if action and not gone and not action.why_not(page.actor) and (action.has_form or "throws" in context):
        context |= {"action": action, "form": context.get("form") or action.form(page.actor, sent)}
    if "action" not in context and page.at_hand:
        context |= {"action": page.at_hand, "form": page.at_hand.form(page.actor, None), "at_hand": True}
    if "action" in context:
        action, form = context["action"], context["form"]
        context |= {"preview": page.preview(action, form), "secret": page.is_secret(action, form)}
    if part := _part(request):
        response = render_scene(request, scene, f"missions/{part}.html", status, page=page, **context)
        return replace_url(response, page.url()) if part == "table" else response
    context |= {
        "briefing": briefing_of(scene),
        "outcome": MissionForm(initial={"step": scene.campaign.step}, auto_id="outcome_%s"),
    }
    return render_scene(request, scene, "missions/mission.html", status, page=page, **context)
