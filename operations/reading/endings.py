"""How near the endings are, and how the campaign ended."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from insurgency.rules import Course, Ending, Position, Rules, opening_position
from insurgency.rules.endings import FINISHES, WON_BY_THE_RESISTANCE, gauge, valley_population
from operations.events.campaigns import CampaignEnded
from operations.events.endings import Result, on_offer
from operations.events.log import are_broken, course_of, latest
from operations.models import Phase
from operations.state.scene import Scene
from tribes.endings import TITLES, terms

from .telling import Telling

# From this share of the way on, a gauge calls for attention.
NEAR = 0.75


@dataclass(frozen=True)
class Gauge:
    ending: Ending
    now: int
    # How much of the way from the opening position is gone, from 0 to 1.
    share: float

    @property
    def resistance_wins(self) -> bool:
        return self.ending.key in WON_BY_THE_RESISTANCE

    @property
    def is_near(self) -> bool:
        # A first round without cells is an alarm already.
        return self.share >= NEAR or (self.ending.key == "no-cells" and self.now > 0)

    @property
    def title(self) -> str:
        return str(TITLES[self.ending.key])

    @property
    def terms(self) -> str:
        return terms(self.ending)

    @property
    def label(self) -> str:
        labels = {
            "uprising": _("In revolt"),
            "time": _("Rounds left"),
            "no-cells": _("Without cells"),
            "population": _("Population"),
        }
        return labels[self.ending.key]

    @property
    def figure(self) -> str:
        limit = self.ending.limit
        if self.ending.key == "time":
            return str(max(0, limit - self.now))
        if self.ending.key == "population":
            return _("%(now)s (min. %(limit)s)") % {"now": self.now, "limit": limit}
        return f"{self.now} / {limit}"

    @property
    def words(self) -> str:
        return f"{self.terms} {self.label}: {self.figure}"


def _gauges(rules: Rules, endings: Iterable[Ending], position: Position, course: Course) -> list[Gauge]:
    def share(ending: Ending, now: int) -> float:
        if ending.key != "population":
            return now / ending.limit
        opening = valley_population(rules, opening_position(rules))
        return (opening - now) / max(1, opening - ending.limit + 1)

    return [
        Gauge(ending, now := gauge(rules, ending, position, course), min(1, max(0, share(ending, now))))
        for ending in sorted(endings, key=lambda ending: FINISHES.index(ending.key))
    ]


def public_gauges(scene: Scene, told: Telling | None = None) -> list[Gauge]:
    """While a report is told they move with its beats, and give nothing away."""
    if told and not told.private:
        rules, position, played = (
            told.report.names.rules,
            told.position,
            told.report.number - (not told.is_over),
        )
    else:
        rules, position, played = scene.rules, scene.position, scene.number - 1
    if not rules.endings:
        return []
    return _gauges(rules, rules.endings, position, course_of(scene.events(), played, position))


def secret_gauges(scene: Scene) -> list[Gauge]:
    endings = scene.watchers.rules.endings if scene.watchers else ()
    return _gauges(scene.rules, endings, scene.position, scene.course) if endings else []


def offers(scene: Scene, declined_too: bool = False) -> list[Result]:
    secret = scene.watchers.rules.endings if scene.watchers else ()
    return on_offer(scene.events(), scene.rules.endings + secret, declined_too)


def result_of(scene: Scene) -> Result | None:
    """None while play goes on, and for a campaign that ended undecided."""
    if not scene.campaign.ended:
        return None
    ended = latest(scene.events(), CampaignEnded)
    if ended and ended.ending:
        return Result(ended.ending)
    return Result() if are_broken(scene.events()) else None


@dataclass(frozen=True)
class Finale:
    result: Result | None
    rounds: int
    living: list[str]
    fallen: list[str]


def finale_of(scene: Scene) -> Finale:
    fallen = [cell.key for cell in scene.cells if cell.lost_in is not None]
    rounds = scene.campaign.rounds.filter(phase=Phase.CLOSED).count()
    return Finale(result_of(scene), rounds, list(scene.position.cells), fallen)
