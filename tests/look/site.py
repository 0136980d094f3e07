"""A small site made of the design's parts alone: a sample of them all, and a live page."""

from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import get_args

from django import forms
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template import engines
from django.urls import path
from django.utils.html import format_html
from django.views.i18n import set_language
from msgspec.structs import replace

from insurgency.host.holding import hold
from insurgency.manual.views import contents
from insurgency.rules import DEFAULT_RULESET, Habitat, TribeState, opening_position
from insurgency.rules.symbols import PlainShape
from operations.web.app.views import manifest

RULES = DEFAULT_RULESET.rules
OPENING = opening_position(RULES)
MIDGAME = replace(
    OPENING,
    tribes={**OPENING.tribes, "bear": TribeState(0, 10), "rat": TribeState(200, 100)},
    scouted=("ape",),
    abandoned=("ape", "rabbit"),
)


def crowded(count, seed=1):
    """Rules with many long-named tribes, strewn at random."""
    chance = Random(seed)
    habitats = (
        Habitat(
            f"t{n}",
            f"Wanderheuschrecken {n}",
            f"#{chance.randrange(1 << 24):06x}",
            get_args(PlainShape)[n % 10],
            chance.randrange(101),
            chance.randrange(101),
            (f"t{n + 1}",) if n % 5 == 0 else (),
            100,
            chance.randrange(101),
            n % 12,
        )
        for n in range(count)
    )
    return replace(RULES, habitats=tuple(habitats))


class OrderForm(forms.Form):
    name = forms.CharField(help_text="What the others will call it.")
    operation = forms.ChoiceField(
        choices=[(o.key, o.name) for o in RULES.operations[:4]],
        widget=forms.RadioSelect(attrs={"class": "choices"}),
    )
    cells = forms.MultipleChoiceField(
        choices=[("a", "Thistle"), ("b", "Ember")],
        widget=forms.CheckboxSelectMultiple(attrs={"class": "chips"}),
    )
    habitat = forms.ChoiceField(choices=[(h.key, h.name) for h in RULES.habitats])
    note = forms.CharField(widget=forms.Textarea(attrs={"rows": 2}), required=False)
    bonus = forms.BooleanField(required=False, label="Use the bonus", help_text="It lapses after this round.")


@dataclass
class Table:
    """What the live page shows, for a test to change."""

    version: int = 0
    posts: int = 0
    poll_status: int = 0
    page_status: int = 200
    role: str = "gm"

    @property
    def watch(self):
        return self.version, self.poll_status


table = Table()


def page(request, name, status=200, **context):
    source = (Path(__file__).parent / "templates" / name).read_text(encoding="utf-8")
    return HttpResponse(engines["django"].from_string(source).render(context, request), status=status)


def sample(request):
    request.user = get_user_model()(username="a-player-with-a-very-long-name-indeed")
    return page(
        request,
        "sample.html",
        rules=RULES,
        position=MIDGAME,
        chance=Fraction(18, 25),
        faces=[1, 2, 3, 4, 5, 6, 6, 2],
        form=OrderForm({"operation": "purge", "cells": ["a"], "habitat": "cat"}),
        page=Paginator(range(30), 10).page(2),
    )


def crowd(request, count):
    rules = crowded(count)
    return page(request, "map.html", rules=rules, position=opening_position(rules))


def pulse():
    return format_html(
        '<div id="pulse" data-poll="/pulse/" data-seen="{0}" data-page="/live/" data-seat="{1}"'
        ' data-release="{2}" data-announce="Change {0}."></div>',
        table.version,
        table.role,
        settings.STATIC_URL,
    )


def live(request):
    table.posts += request.method == "POST"
    if "refuse" in request.POST:
        return page(request, "live.html", 422, table=table, note=request.POST["note"])
    return page(request, "live.html", table.page_status, table=table, pulse=pulse())


def poll(request):
    if table.poll_status:
        return redirect("/sample/") if table.poll_status == 302 else HttpResponse(status=table.poll_status)
    if request.GET["seen"] != str(table.version):
        return JsonResponse({"revision": table.version})
    hold(request, table.watch)
    return HttpResponse(status=204)


urlpatterns = [
    path("sample/", sample),
    path("crowd/<int:count>/", crowd),
    path("live/", live),
    path("pulse/", poll),
    path("language/", set_language, name="set_language"),
    path("app.webmanifest", manifest, name="manifest"),
    path("help/", contents, name="help"),
]
