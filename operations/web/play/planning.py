"""What the play screen asks about a plan. Its script gets JSON; the plain form gets the screen again."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _

from operations.features.advisors.solo.services import ask_the_advisor
from operations.features.advisors.warroom import advice
from operations.features.advisors.warroom.outlook import OutlookSheet
from operations.features.by_post.order_text.plans import read_plan, write_plan
from operations.models.orders import MAX_NOTE, WrittenOrder
from operations.play.planning import PlanChange, change_plan, replace_plan
from operations.play.voting import change_or_propose
from operations.reading.plans import open_plan
from operations.reading.team import Team
from operations.reading.weighing import weigh, worked_offers
from operations.state import policy
from operations.state.ballot import mission_in
from operations.state.scene import Scene
from operations.web.pages import campaign_button, incomplete, render_scene, sent
from tribes.access import refuse
from tribes.errors import Refused
from tribes.models import Role

from .drawing import drawn_plan
from .forms import ResistanceWishForm, SideForm, StampedForm, WatcherWishForm
from .screen import PlayScreen

T = TypeVar("T")
PlanView = Callable[[HttpRequest, Scene, int, Role], HttpResponse]


def about_a_plan(view: PlanView) -> Callable[..., Any]:
    """Requests about a plan are always posted, since addresses end up in the host's logs."""

    @campaign_button(policy.ORDER_CELLS)
    @wraps(view)
    def answer(request: HttpRequest, scene: Scene) -> HttpResponse:
        try:
            asked = sent(request, SideForm)
            return view(request, scene, asked["round"], asked["side"])
        except Refused as refusal:
            if _is_script(request):
                return _json({"code": refusal.code, "words": str(refusal)}, 422)
            return refuse(request, refusal, _screen_url(request, scene))

    return answer


@about_a_plan
def change(request: HttpRequest, scene: Scene, number: int, side: Role) -> HttpResponse:
    if "change" not in request.POST:
        return _add_by_form(request, scene, number, side)
    wanted = _decode(request, "change", PlanChange)
    # The vote and the card of replaced orders are live regions, which only a refresh draws again.
    for_the_team = scene.campaign.wants_leaders and (
        mission_in((*wanted.add, *wanted.remove)) or Team(scene).replaced
    )
    # A plan that was typed stands as given, with its mission.
    save = change_plan if "as_given" in request.POST else change_or_propose
    present, position, revision, drafts = save(scene.viewer.own_seat, number, side, wanted)
    if not _is_script(request):
        return redirect(_screen_url(request, scene))
    after = scene.as_left(present, position)
    reply: dict[str, object] = {"drawn": drawn_plan(after, side, revision, open_plan(after, side, drafts))}
    # The reply holds the whole plan. So if nothing else changed, its page needs no refresh for this revision.
    only_plans = scene.campaign.public_revision == after.campaign.public_revision and not for_the_team
    if policy.READ_PLAYERS_SECRETS(scene.viewer) and only_plans:
        reply |= {"before": scene.viewer.revision, "after": after.viewer.revision}
    return _json(reply)


@about_a_plan
def weigh_order(request: HttpRequest, scene: Scene, number: int, side: Role) -> HttpResponse:
    _require_open(scene, number, side)
    return _json(weigh(scene, side, _decode(request, "order", WrittenOrder)))


@about_a_plan
def explain_offers(request: HttpRequest, scene: Scene, number: int, _side: Role) -> HttpResponse:
    _require_open(scene, number, Role.PLAYER)
    offers = worked_offers(scene, _decode(request, "order", WrittenOrder))
    return render_scene(request, scene, "guidance/offers.html", offers=offers)


@about_a_plan
def outlook(request: HttpRequest, scene: Scene, number: int, _side: Role) -> HttpResponse:
    _require_open(scene, number, Role.PLAYER)
    legal = [order.for_cells for order in open_plan(scene, Role.PLAYER).legal]
    found = OutlookSheet(scene.rules, scene.position, legal)
    return render_scene(request, scene, "play/outlook.html", outlook=found)


@about_a_plan
def repeat(request: HttpRequest, scene: Scene, number: int, side: Role) -> HttpResponse:
    _require_open(scene, number, side)
    return _propose(request, scene, number, side, advice.repeat_last_round(scene, side))


@about_a_plan
def suggest(request: HttpRequest, scene: Scene, number: int, side: Role) -> HttpResponse:
    _require_open(scene, number, side)
    if side == Role.GM:
        proposal = advice.suggest_for_watchers(scene, **sent(request, WatcherWishForm))
    else:
        proposal = ask_the_advisor(scene.viewer.own_seat, number, **sent(request, ResistanceWishForm))
    return _propose(request, scene, number, side, proposal)


@about_a_plan
def as_text(request: HttpRequest, scene: Scene, number: int, side: Role) -> HttpResponse:
    """Return the plan as text or, if a text is sent, how that text is read."""
    _require_open(scene, number, side)
    if "text" not in request.POST:
        return _json({"text": write_plan(scene, side, open_plan(scene, side).legal)})
    reading = read_plan(scene, side, request.POST["text"])
    if _is_script(request):
        problems = [problem.words for problem in reading.problems]
        return _json({"lines": reading.lines, "problems": problems, "remarks": reading.remarks})
    try:
        orders, version = reading.orders(), sent(request, StampedForm)["version"]
        replace_plan(scene.viewer.own_seat, number, side, orders, version)
    except Refused as refusal:
        screen = PlayScreen(request, scene, spoken=side == Role.PLAYER)
        return screen.respond(422, typed_plan=request.POST["text"], refusal=refusal)
    for remark in reading.remarks:
        messages.info(request, remark)
    return redirect(_screen_url(request, scene))


def _propose(
    request: HttpRequest, scene: Scene, number: int, side: Role, proposal: advice.Proposal
) -> HttpResponse:
    if scene.campaign.wants_leaders and side == Role.PLAYER:
        proposal = advice.own_part_of(scene, proposal)
    if _is_script(request):
        return _json(proposal)
    orders = tuple(line.order for line in proposal.lines)
    change_or_propose(scene.viewer.own_seat, number, side, PlanChange(orders))
    for remark in proposal.remarks:
        messages.info(request, remark)
    return redirect(_screen_url(request, scene))


def _add_by_form(request: HttpRequest, scene: Scene, number: int, side: Role) -> HttpResponse:
    data = request.POST
    typed = {name: data.get(name, "") for name in ("type", "habitat")} | {
        "cells": data.getlist("cells"),
        "disinformation": "disinformation" in data,
        "scouting": "scouting" in data,
        "note": normalize_newlines(data.get("note", "")).strip(),
    }
    try:
        change_or_propose(scene.viewer.own_seat, number, side, PlanChange((_convert(typed),)))
    except Refused as refusal:
        screen = PlayScreen(request, scene, spoken=side == Role.PLAYER)
        return screen.respond(422, typed=typed, refusal=refusal)
    return redirect(_screen_url(request, scene))


def _convert(typed: dict[str, Any]) -> WrittenOrder:
    if len(typed["note"]) > MAX_NOTE:
        words = _("A note holds at most %(limit_value)d characters, and this one has %(show_value)d.")
        raise Refused("long-note", words, limit_value=MAX_NOTE, show_value=len(typed["note"]))
    try:
        return msgspec.convert(typed, WrittenOrder)
    except msgspec.ValidationError:
        raise incomplete() from None


def _decode(request: HttpRequest, field: str, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(request.POST.get(field, ""), type=kind)
    except msgspec.DecodeError:
        raise incomplete() from None


def _require_open(scene: Scene, number: int, side: Role) -> None:
    policy.own_orders(side).require(scene, scene.viewer, number)


def _screen_url(request: HttpRequest, scene: Scene) -> str:
    spoken = policy.SEAL_SPOKEN_PLAN(scene.viewer) and request.POST.get("side") != Role.GM
    return scene.viewer.url("board") + "?spoken" * spoken


def _is_script(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"


def _json(value: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(value), "application/json", status=status)
