from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import replace

from insurgency.rules import Ending, Position, Ruleset, opening_position
from insurgency.rules.conditions import Facts, holds, measured
from insurgency.rules.endings import FINISHES, WON_BY_THE_RESISTANCE, facts_of
from insurgency.rules.position import valley_population
from operations.events.campaigns import CampaignEnded
from operations.events.endings import Result, on_offer
from operations.events.log import are_broken, course_of, latest
from operations.models import Phase
from operations.state.scene import Scene
from tribes.endings import terms, title_of
from tribes.names import Names

from .telling import Telling

# From this share of the way on, a gauge calls for attention.
NEAR = 0.75


class Gauge:
    def __init__(self, ending: Ending, facts: Facts) -> None:
        rules, clauses = facts.rules, ending.clauses
        self.ending, self.title, self.terms = ending, title_of(ending), terms(ending, Names(rules, ()))
        self.resistance_wins = ending.key in WON_BY_THE_RESISTANCE
        # For an ending that the GM wrote, `now` counts the clauses that hold and `limit` all of them.
        if ending.is_own:
            self.now, self.limit = sum(holds([clause], facts) for clause in clauses), len(clauses)
        else:
            self.now, self.limit = int(measured(clauses[0], facts) or 0), ending.limit
        share = self.now / self.limit
        if ending.key == "population":
            opening = valley_population(rules, opening_position(rules))
            share = (opening - self.now) / max(1, opening - self.limit + 1)
        # The share runs from 0 at the opening position to 1 at the ending.
        self.share = min(1, max(0, share))
        # Even one round without cells is a reason for alarm.
        self.is_near = self.share >= NEAR or (ending.key == "no-cells" and self.now > 0)
        # These are the living cells, less the players' own.
        self.cells = sum(home is not None for home in facts.position.cells.values())

    @property
    def label(self) -> str:
        labels = {
            "uprising": _("In revolt"),
            "time": _("Rounds left"),
            "no-cells": _("No cells: defeat in") if self.now else _("Cells left"),
            "population": _("Population"),
        }
        return labels.get(self.ending.key, _("Parts that hold"))

    @property
    def figure(self) -> str:
        limit = self.limit
        if self.ending.key == "time":
            return str(max(0, limit - self.now))
        if self.ending.key == "no-cells":
            left = max(0, limit - self.now)
            rounds = ngettext("%(count)s round", "%(count)s rounds", left) % {"count": left}
            return rounds if self.now else str(self.cells)
        if self.ending.key == "uprising":
            return _("%(now)s of %(limit)s") % {"now": self.now, "limit": limit}
        if self.ending.key == "population":
            return _("%(now)s (min. %(limit)s)") % {"now": self.now, "limit": limit}
        return f"{self.now} / {limit}"

    @property
    def words(self) -> str:
        return f"{self.terms} {self.label}: {self.figure}"


def _gauges(endings: Iterable[Ending], facts: Facts) -> list[Gauge]:
    return [Gauge(ending, facts) for ending in sorted(endings, key=lambda each: FINISHES.index(each.key))]


def public_gauges(scene: Scene, told: Telling | None = None) -> list[Gauge]:
    """While a report is being told, the gauges move with its beats, so that they give nothing away."""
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
    alone = course_of(scene.events(), played, position).rounds_alone
    return _gauges(rules.endings, Facts(rules, position, played, alone))


def secret_gauges(scene: Scene) -> list[Gauge]:
    if not ((side := scene.watchers) and side.rules.endings):
        return []
    facts = facts_of(Ruleset(scene.rules, side.rules), scene.position, side.capacity, scene.course)
    return _gauges(side.rules.endings, facts)


def offers(scene: Scene, declined_too: bool = False) -> list[Result]:
    secret = scene.watchers.rules.endings if scene.watchers else ()
    return on_offer(scene.events(), scene.rules.endings + secret, declined_too)


def result_of(scene: Scene) -> Result | None:
    """There is no result while play goes on, or if the campaign ended undecided."""
    if not scene.campaign.ended:
        return None
    ended = latest(scene.events(), CampaignEnded)
    if ended and ended.ending:
        return Result(ended.ending)
    return Result() if are_broken(scene.events()) else None


def parting_view(scene: Scene) -> Position:
    """Return the valley as a picture of the whole campaign shows it. After a victory no tower stands."""
    result = result_of(scene)
    if result and result.resistance_wins:
        return replace(scene.position, abandoned=tuple(scene.rules.valley))
    return scene.position


class Finale:
    def __init__(self, scene: Scene) -> None:
        self.result = result_of(scene)
        self.rounds = scene.campaign.rounds.filter(phase=Phase.CLOSED).count()
        self.living = list(scene.position.cells)
        self.fallen = [cell.key for cell in scene.cells if cell.lost_in is not None]
