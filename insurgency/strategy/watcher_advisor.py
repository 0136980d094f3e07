"""Plans for the Watchers, from the board and their own strength: never from the Resistance's open plan.

The measure is expected points, by an aim: for cells destroyed, Insurgency taken or prevented, and Capacity
regained or saved. Where the Resistance will strike is guessed from its cells' homes and the tribes' moods.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache
from math import ceil
from operator import itemgetter
from random import Random
from statistics import fmean
from typing import Literal

from insurgency.rules import (
    Position,
    Ruleset,
    Squads,
    WatcherOperationType,
    WatcherOrder,
    squads_left,
    targets,
)
from insurgency.rules.ruleset import MAX_INSURGENCY, Frozen

from .measure import mean

WatcherAim = Literal["balanced", "hunt", "pacify", "hold"]
WatcherGain = Literal["cells", "calm", "capacity"]


class WatcherWorths(Frozen, frozen=True):
    """Points for a destroyed cell, a point of Insurgency and a point of Capacity."""

    cells: float
    calm: float
    capacity: float


WATCHER_AIMS: dict[WatcherAim, WatcherWorths] = {
    "balanced": WatcherWorths(cells=6, calm=0.3, capacity=0.7),
    "hunt": WatcherWorths(cells=14, calm=0.15, capacity=0.3),
    "pacify": WatcherWorths(cells=3, calm=1, capacity=0.3),
    "hold": WatcherWorths(cells=3, calm=0.15, capacity=1.5),
}
# The share of cells that are expected to work at home, and the rounds for which extra unrest is counted.
AT_HOME = 0.7
HORIZON = 4
MOST_KEPT = 10_000

_RoughThreat = tuple[int, int, int, int, int, int, bool]


class WatcherMerit(Frozen, frozen=True):
    order: WatcherOrder
    gains: dict[WatcherGain, float]

    @property
    def points(self) -> float:
        return sum(self.gains.values())


class _Threat(Frozen, frozen=True):
    """What is expected in one habitat."""

    habitat: str
    insurgency: int
    band: int
    residents: int
    operations: float
    # Of those operations, the ones by cells that roll danger.
    exposed: float


class WatcherAdvisor:
    def __init__(self, ruleset: Ruleset, aim: WatcherAim = "balanced") -> None:
        self.ruleset = ruleset
        self.worths = WATCHER_AIMS[aim]
        # A typical Resistance operation: the mean of those that they can plan.
        theirs = list(ruleset.rules.repertoire.values())
        self._pool = fmean(operation.success_dice for operation in theirs)
        self._survival = fmean((5 / 6) ** operation.danger_dice for operation in theirs)
        effects = [effect for operation in theirs for effect in operation.effects]
        self._stir = sum(max(0, mean(e.roll)) for e in effects if e.value == "insurgency") / len(theirs)
        self._damage = sum(max(0, -mean(e.roll)) for e in effects if e.value == "capacity") / len(theirs)
        own = (effect for operation in ruleset.watchers.repertoire.values() for effect in operation.effects)
        self._most_regained = max([0, *(ceil(mean(e.roll)) for e in own if e.value == "capacity")])
        self._rates = lru_cache(MOST_KEPT)(self._work_out_rates)

    def options(self, position: Position, capacity: int) -> list[WatcherMerit]:
        """Every order that the board allows, squads aside, with its grounds."""
        missing = self.ruleset.watchers.full_capacity - capacity
        return [
            WatcherMerit(WatcherOrder(key, threat.habitat), self._gains(operation, threat, missing))
            for threat in self._threats(position)
            for key, operation in self.ruleset.watchers.repertoire.items()
            if not (operation.abandons_checkpoint and threat.habitat in position.abandoned)
        ]

    def advise(
        self,
        position: Position,
        capacity: int,
        given: Sequence[WatcherOrder] = (),
        chance: Random | None = None,
        closed: Collection[str] = (),
    ) -> list[WatcherMerit]:
        """The best orders beside the legal `given` ones, and outside the `closed` habitats.

        `chance` keeps the choice from being foreseen.
        """
        watchers = self.ruleset.watchers
        taken = {*closed, *(order.habitat for order in given)}
        by_habitat: dict[str, list[tuple[float, Squads, WatcherMerit]]] = {}
        for merit in self.options(position, capacity):
            if merit.order.habitat not in taken and (points := merit.points) > 0:
                points *= chance.uniform(0.4, 1.6) if chance else 1
                by_habitat.setdefault(merit.order.habitat, []).append(
                    (points, watchers.repertoire[merit.order.type].cost, merit)
                )

        # A knapsack: the best plan for each number of squads left, one habitat after another.
        left = squads_left(watchers, capacity, given)
        plans: dict[tuple[int, int], tuple[float, tuple[WatcherMerit, ...]]] = {
            (left.ground, left.aerial): (0, ())
        }
        for options in by_habitat.values():
            for (ground, aerial), (points, plan) in list(plans.items()):
                for gain, cost, merit in options:
                    after = (ground - cost.ground, aerial - cost.aerial)
                    if after[0] >= 0 and after[1] >= 0 and points + gain > plans.get(after, (0,))[0]:
                        plans[after] = (points + gain, (*plan, merit))
        return list(max(plans.values(), key=lambda found: found[0])[1])

    def quick_plan(self, position: Position, capacity: int, chance: Random) -> list[WatcherOrder]:
        """For forecasts: most points a squad first, by threats in whole quarters, whose options are kept."""
        watchers, random = self.ruleset.watchers, chance.random
        missing = min(watchers.full_capacity - capacity, self._most_regained)
        ranked = []
        for threat in self._threats(position):
            key = (
                threat.insurgency,
                threat.band,
                threat.residents,
                round(threat.operations * 4),
                round(threat.exposed * 4),
                missing,
                threat.habitat in position.abandoned,
            )
            ranked += [
                (rate * (0.4 + 1.2 * random()), threat.habitat, kind, cost)
                for rate, kind, cost in self._rates(key)
            ]
        ranked.sort(key=itemgetter(0), reverse=True)
        squads, plan = watchers.squads(capacity), {}
        ground, aerial = squads.ground, squads.aerial
        for _rate, habitat, kind, cost in ranked:
            if cost.ground <= ground and cost.aerial <= aerial and habitat not in plan:
                plan[habitat] = WatcherOrder(kind, habitat)
                ground, aerial = ground - cost.ground, aerial - cost.aerial
        return list(plan.values())

    def _work_out_rates(self, key: _RoughThreat) -> list[tuple[float, str, Squads]]:
        insurgency, band, residents, operations, exposed, missing, abandoned = key
        threat = _Threat("", insurgency, band, residents, operations / 4, exposed / 4)
        return [
            (points / max(1, operation.cost.ground + operation.cost.aerial), kind, operation.cost)
            for kind, operation in self.ruleset.watchers.repertoire.items()
            if not (operation.abandons_checkpoint and abandoned)
            and (points := sum(self._gains(operation, threat, missing).values())) > 0
        ]

    def _threats(self, position: Position) -> list[_Threat]:
        rules = self.ruleset.rules
        residents = Counter(home for home in position.cells.values() if home)
        bands = {key: rules.band(position.tribes[key].insurgency).dice for key in targets(rules, position)}
        # Those who travel, and the players' cell, go where the mood gives most dice.
        pull = {key: 2.0**band for key, band in bands.items()}
        total, travellers = sum(pull.values()), residents.total() * (1 - AT_HOME)
        threats = []
        for key, band in bands.items():
            exposed = residents[key] * AT_HOME + travellers * pull[key] / total
            insurgency = position.tribes[key].insurgency
            threats.append(
                _Threat(key, insurgency, band, residents[key], exposed + pull[key] / total, exposed)
            )
        return threats

    def _gains(
        self, operation: WatcherOperationType, threat: _Threat, missing: int
    ) -> dict[WatcherGain, float]:
        rules, headroom = self.ruleset.rules, MAX_INSURGENCY - threat.insurgency
        usual = 1 - (5 / 6) ** max(0, self._pool + threat.band)
        watched = 1 - (5 / 6) ** max(0, self._pool + threat.band + operation.success_dice)
        stir, damage = threat.operations * self._stir, threat.operations * self._damage
        calm = min(headroom, stir * usual) - min(headroom, stir * watched / (1 + operation.halves_insurgency))
        capacity = damage * (usual - watched / (1 + operation.halves_capacity))
        cells = threat.residents * (1 - (5 / 6) ** operation.raid_dice)
        cells += threat.exposed * (self._survival - min(1, self._survival * (5 / 6) ** operation.danger_dice))
        for effect in operation.effects:
            if effect.value == "insurgency":
                calm -= max(-threat.insurgency, min(headroom, mean(effect.roll)))
            elif effect.value == "capacity":
                capacity += min(missing, mean(effect.roll))
            else:
                cells -= mean(effect.roll) / rules.members_per_cell / 2
        if operation.abandons_checkpoint:
            # Counted in full even for a tribe at 100, so that a checkpoint is not given up lightly.
            calm -= HORIZON * (mean(rules.unrest_without_checkpoint) - mean(rules.unrest))
        worths = self.worths
        return {
            "cells": cells * worths.cells,
            "calm": calm * worths.calm,
            "capacity": capacity * worths.capacity,
        }
