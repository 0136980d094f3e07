from collections.abc import Callable
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from insurgency.kits import armour as armour_kit
from insurgency.kits import concealment as concealment_kit
from insurgency.kits.checks import Check, check_odds
from insurgency.rules import Refusal
from operations.features.missions.actions import armour as armour_actions
from operations.features.missions.actions import concealment as concealment_actions
from operations.features.missions.actions.checks import odds_of
from operations.features.missions.words.refusals import refusal_words

from . import forms

Data = dict[str, Any]


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "kits/index.html")


@login_required
@require_safe
def check(request: HttpRequest) -> HttpResponse:
    return _answer(request, "check", forms.check_form(request.GET), _check)


@login_required
@require_safe
def concealment(request: HttpRequest) -> HttpResponse:
    return _answer(request, "concealment", forms.concealment_form(request.GET), _concealment)


@login_required
@require_safe
def armour(request: HttpRequest) -> HttpResponse:
    return _answer(request, "armour", forms.armour_form(request.GET), _armour)


def _answer(
    request: HttpRequest, name: str, form: forms.Calculator, work: Callable[[Data], Data]
) -> HttpResponse:
    working = None
    try:
        working = work(form.cleaned_data) if form.is_valid() else None
    except Refusal as refusal:
        form.add_error(None, refusal_words(refusal, {}))
    context = {"form": form, "preview": working}
    return render(request, f"kits/{name}.html", context, status=200 if working else 422)


def _check(asked: Data) -> Data:
    push = asked.pop("push")
    asked_for = Check(**asked)
    return odds_of(asked_for) | {"result": check_odds(asked_for, push).goal}


def _concealment(asked: Data) -> Data:
    kit = concealment_kit
    found = kit.concealment(
        kit.Sky(asked["light"], asked["fog"], asked["storm"]),
        kit.Sightline(asked["terrain"], asked["distance"], asked["smoke"], asked["active_lock"]),
        kit.Traits(asked["stealth"], asked["sensor_profile"], asked["low_profile"]),
        kit.Stance(
            asked["speed"], asked["hidden"], asked["hull_down"], lit=asked["lit"], fired_mb=asked["fired_mb"]
        ),
    )
    return concealment_actions.working_of(found, asked["designator"]) | {"result": found.total}


def _armour(asked: Data) -> Data:
    kit, slots = armour_kit, 1 + asked["extra_slots"]
    # Temporary slots are marked first.
    on_boon = min(asked["marked"], asked["temporary"])
    wearer = kit.Wearer(
        asked["level"],
        asked["evasion"],
        asked["spellcast"],
        asked["permanent"],
        slots,
        asked["marked"] - on_boon,
        armour=kit.ARMOURS.get(asked["armour"]),
        boons=(kit.Boon("temporary", asked["temporary"], on_boon),) if asked["temporary"] else (),
    )
    blow = kit.Blow(
        asked["damage"], asked["resistant"], asked["direct"], slots * asked["slot"], asked["attack"]
    )
    working = armour_actions.working_of(wearer, blow)
    return working | {"result": working["wound"].hit_points}
