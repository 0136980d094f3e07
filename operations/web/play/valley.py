"""The part of the play screen that is the same for every seat. It is made once for each public change."""

from dataclasses import dataclass
from hashlib import sha256

import msgspec
from django.core.cache import cache
from django.template.loader import render_to_string
from django.utils.html import json_script
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from insurgency.rules import Position
from operations.events.log import are_broken
from operations.features.keyevents.selectors import recent_tidings
from operations.features.reveals.selectors import intelligence
from operations.models import Phase
from operations.reading.choices import resistance_choices
from operations.reading.position import last_report, news, tribe_rows
from operations.reading.report import RoundReport
from operations.state.scene import Scene
from tribes.names import Names
from tribes.valley.layers import compose

KEPT_SECONDS = 300


@dataclass(frozen=True)
class Valley:
    map: SafeString
    # The Resistance's choices and their odds, while it plans.
    choices: SafeString
    # A page that has these two already is not sent them again.
    digest: str
    news: SafeString
    broken: bool


def valley_of(scene: Scene) -> Valley:
    campaign = scene.campaign
    key = f"valley:{scene.viewer.ref}:{get_language()}"
    # A restored database can give an id and a revision out again.
    stamp = campaign.created_at, campaign.public_revision
    kept: tuple[object, Valley] | None = cache.get(key)
    if kept is None or kept[0] != stamp:
        kept = stamp, _draw(scene.public)
        cache.set(key, kept, KEPT_SECONDS)
    return kept[1]


def map_at(scene: Scene, names: Names, position: Position) -> SafeString:
    """As it stood at some moment of a round."""
    return render_to_string("play/map.html", compose(names.rules, position, scene.picture_url))


def as_script(value: object, name: str) -> SafeString:
    return json_script(msgspec.to_builtins(value), name)


def _draw(public: Scene) -> Valley:
    context = {"viewer": public.viewer, "scene": public, "names": public.names}
    layers = compose(public.rules, public.position, public.picture_url)
    drawn = render_to_string("play/map.html", context | layers | {"tribes": tribe_rows(public)})
    choices = (
        as_script(resistance_choices(public), "resistance-choices") if public.in_planning else SafeString()
    )
    reported = last_report(public)
    context |= {
        "news": news(public),
        "tidings": recent_tidings(public),
        "findings": intelligence(public),
        "reported": reported,
        "report": reported and public.phase == Phase.INSURGENCY and RoundReport(public, reported),
    }
    digest = sha256(f"{drawn}{choices}".encode()).hexdigest()[:16]
    return Valley(
        drawn, choices, digest, render_to_string("play/news.html", context), are_broken(public.events())
    )
