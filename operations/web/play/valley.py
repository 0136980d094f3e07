"""The parts of the play screen that are the same for every seat, each drawn once for all."""

from hashlib import sha256
from typing import NamedTuple

import msgspec
from django.template.loader import render_to_string
from django.utils.html import json_script
from django.utils.safestring import SafeString

from operations.events.endings import Result, on_offer
from operations.features.secrets.keyevents.reading import recent_tidings
from operations.features.secrets.reveals.reading import intelligence
from operations.models import Phase
from operations.reading.choices import resistance_choices
from operations.reading.position import last_report, news, tribe_rows
from operations.reading.report import RoundReport
from operations.reading.sightings import last_sightings
from operations.reading.telling import Telling
from operations.state.reusing import cached
from operations.state.scene import Scene
from tribes.valley.layers import compose

MOST_CELLS_LISTED = 40


class DrawnMap(NamedTuple):
    map: SafeString
    # `choices` holds the Resistance's choices and their odds.
    choices: SafeString
    # The digest covers the map and the choices, so that a page that has them is not sent them again.
    digest: str


class DrawnNews(NamedTuple):
    sheet: SafeString
    offers: list[Result]


def map_at(scene: Scene, told: Telling) -> SafeString:
    layers = compose(told.report.names.rules, told.position, scene.picture_url, told.sightings)
    return render_to_string("play/map.html", layers)


def as_script(value: object, name: str) -> SafeString:
    return json_script(msgspec.to_builtins(value), name)


def _context(public: Scene) -> dict[str, object]:
    return {"viewer": public.viewer, "scene": public, "names": public.names}


@cached
def drawn_map_of(public: Scene) -> DrawnMap:
    layers = compose(public.rules, public.position, public.picture_url, last_sightings(public))
    drawn = render_to_string("play/map.html", _context(public) | layers | {"tribes": tribe_rows(public)})
    choices = SafeString()
    if public.phase != Phase.INSURGENCY:
        choices = as_script(resistance_choices(public), "resistance-choices")
    return DrawnMap(drawn, choices, sha256(f"{drawn}{choices}".encode()).hexdigest()[:16])


@cached
def news_of(public: Scene) -> DrawnNews:
    reported = last_report(public)
    context = _context(public) | {
        "news": news(public),
        "tidings": recent_tidings(public),
        "findings": intelligence(public),
        "oldest_cells": [cell.key for cell in public.living_cells[:MOST_CELLS_LISTED]],
        "reported": reported,
        "report": reported and public.phase == Phase.INSURGENCY and RoundReport(public, reported),
    }
    return DrawnNews(
        render_to_string("play/news.html", context), on_offer(public.events(), public.rules.endings)
    )
