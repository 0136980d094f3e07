"""Plans for the Watchers, from what a GM knows: never from the Resistance's open plan.

The measure is expected points: for cells destroyed or never founded, Insurgency taken or prevented, Capacity
regained or saved, and Population taken.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from math import ceil
from operator import itemgetter, mul
from random import Random
from typing import Literal

from msgspec.structs import astuple

from insurgency.rules import Position, Ruleset, Squads, WatcherOperationType, WatcherOrder, squads_left
from insurgency.rules.ruleset import MAX_INSURGENCY, Frozen

from .measure import mean, mean_effects
from .past import NO_PAST, OPEN_HORIZON, Past
from .threats import MISS, MOST_KEPT, Guesser, Threat
from .watcher_aims import WATCHER_AIMS, Fear, Reading, WatcherAim, WatcherWorths, read_the_game

WatcherGain = Literal["cells", "calm", "capacity", "population"]
GAINS: tuple[WatcherGain, ...] = ("cells", "calm", "capacity", "population")
# The amounts are in the order of `GAINS`.
Amounts = tuple[float, float, float, float]
# Chance scales a habitat's points by up to this much either way, and then each order's.
MIXING = 0.3


class WatcherMerit(Frozen, frozen=True):
    """An order with its grounds: the gain that counts most, its expected amount, and the ending feared."""

    order: WatcherOrder
    points: float
    gain: WatcherGain
    amount: float
    fear: Fear
    pivotal: bool
    # An order that mends Capacity would do so in any habitat.
    mends: bool


# An option is its points, the operation, its amounts, and their worths in the habitat.
_Option = tuple[float, WatcherOperationType, Amounts, tuple[float, ...]]
_Plan = tuple[tuple[str, _Option], ...]


class WatcherAdvisor:
    def __init__(self, ruleset: Ruleset, aim: WatcherAim = "learning") -> None:
        self.ruleset, self.aim = ruleset, aim
        self._guesser = Guesser(ruleset.rules)
        # This maps each operation to its effect on Insurgency, Capacity and Population.
        self._means = {key: mean_effects(each.effects) for key, each in ruleset.watchers.repertoire.items()}
        self._most_regained = max([0, *(ceil(regains) for _, regains, _ in self._means.values())])
        self._rates = lru_cache(MOST_KEPT)(self._points_a_squad)

    def options(self, position: Position, capacity: int, past: Past = NO_PAST) -> list[WatcherMerit]:
        """Lists every order that is worth something, whether or not there are squads for it."""
        reading, options = self._options(position, capacity, past)
        return [_merit(habitat, option, reading) for habitat, there in options.items() for option in there]

    def advise(
        self,
        position: Position,
        capacity: int,
        past: Past = NO_PAST,
        chance: Random | None = None,
        given: Sequence[WatcherOrder] = (),
        closed: Collection[str] = (),
    ) -> list[WatcherMerit]:
        """Returns the best orders to add to the legal `given` ones, outside the `closed` habitats.

        `chance` varies the choice, so that the players cannot foresee it.
        """
        watchers = self.ruleset.watchers
        reading, options = self._options(position, capacity, past)
        taken, left = {*closed, *(order.habitat for order in given)}, squads_left(watchers, capacity, given)
        # An abandoned checkpoint is lost for good, so a plan abandons at most one, whatever it would gain.
        retreats = not any(watchers.repertoire[order.type].abandons_checkpoint for order in given)
        free = {habitat: there for habitat, there in options.items() if habitat not in taken}
        return [_merit(*chosen, reading) for chosen in _best(free, left, retreats, chance)]

    def quick_plan(self, position: Position, capacity: int, past: Past, chance: Random) -> list[WatcherOrder]:
        """Plans fast for forecasts. A fixed aim ignores the past and takes most points per squad first."""
        if self.aim == "learning":
            return [merit.order for merit in self.advise(position, capacity, past, chance)]
        watchers, random = self.ruleset.watchers, chance.random
        missing = min(watchers.full_capacity - capacity, self._most_regained)
        ranked = []
        for habitat, threat in self._guesser.usual_threats(position):
            rates = self._rates(threat, missing, habitat not in position.abandoned)
            ranked += [(rate * (0.4 + 1.2 * random()), habitat, kind, cost) for rate, kind, cost in rates]
        ranked.sort(key=itemgetter(0), reverse=True)
        squads, plan = watchers.squads(capacity), {}
        ground, aerial = squads.ground, squads.aerial
        for _rate, habitat, kind, cost in ranked:
            if cost.ground <= ground and cost.aerial <= aerial and habitat not in plan:
                plan[habitat] = WatcherOrder(kind, habitat)
                ground, aerial = ground - cost.ground, aerial - cost.aerial
        return list(plan.values())

    def _points_a_squad(self, threat: Threat, missing: int, retreat: bool) -> list[tuple[float, str, Squads]]:
        options = self._options_at(threat, WATCHER_AIMS[self.aim], missing, OPEN_HORIZON, retreat)
        return [
            (points / max(1, o.cost.ground + o.cost.aerial), o.key, o.cost) for points, o, _, _ in options
        ]

    def _options(
        self, position: Position, capacity: int, past: Past
    ) -> tuple[Reading, dict[str, list[_Option]]]:
        threats, full = self._guesser.threats(position, past), self.ruleset.watchers.full_capacity
        reading = read_the_game(self.ruleset, position, capacity, past, threats)
        if self.aim != "learning":
            reading = Reading(WATCHER_AIMS[self.aim], reading.fear)
        to_come, options = past.rounds_to_come(self.ruleset.endings), {}
        for habitat, threat in threats.items():
            worths = reading.worths_in(habitat)
            may_retreat = 2 * capacity < full and habitat not in position.abandoned
            options[habitat] = list(self._options_at(threat, worths, full - capacity, to_come, may_retreat))
        return reading, options

    def _options_at(
        self, threat: Threat, worths: WatcherWorths, missing: int, to_come: int, may_retreat: bool
    ) -> Iterator[_Option]:
        rules, headroom, weights = self.ruleset.rules, MAX_INSURGENCY - threat.insurgency, astuple(worths)
        usual = damage, stir, recruits = threat.brings()
        for key, operation in self.ruleset.watchers.repertoire.items():
            if operation.abandons_checkpoint and not may_retreat:
                continue
            stirs, regains, breeds = self._means[key]
            watched = threat.brings(operation.success_dice) if operation.success_dice else usual
            calm = min(headroom, stir) - min(headroom, watched[1] / (1 + operation.halves_insurgency))
            calm -= max(-threat.insurgency, min(headroom, stirs))
            if operation.abandons_checkpoint:
                # The added unrest counts in full even at 100, so that a checkpoint is not given up lightly.
                calm -= to_come * (mean(rules.unrest_without_checkpoint) - mean(rules.unrest))
            cells = recruits - watched[2] - breeds / rules.members_per_cell / 2
            cells += threat.residents * (1 - MISS**operation.raid_dice)
            cells += threat.survivors * (1 - MISS**operation.danger_dice)
            capacity = damage - watched[0] / (1 + operation.halves_capacity) + min(missing, regains)
            amounts = cells, calm, capacity, -breeds
            if (points := sum(map(mul, amounts, weights))) > 0:
                yield points, operation, amounts, weights


def _best(options: dict[str, list[_Option]], left: Squads, retreats: int, chance: Random | None) -> _Plan:
    """Finds the best plan as in a knapsack problem.

    Habitats are added one by one, keeping the best plan for each number of squads and retreats left.
    """
    plans: dict[tuple[int, int, int], tuple[float, _Plan]] = {(left.ground, left.aerial, retreats): (0, ())}
    for habitat, there in options.items():
        before, mixed = list(plans.items()), _mixed(chance)
        for option in there:
            points, operation, _, _ = option
            points *= mixed * _mixed(chance)
            cost, leaves = operation.cost, operation.abandons_checkpoint
            for (ground, aerial, retreat), (so_far, plan) in before:
                if ground >= cost.ground and aerial >= cost.aerial and retreat >= leaves:
                    after = ground - cost.ground, aerial - cost.aerial, retreat - leaves
                    if after not in plans or so_far + points > plans[after][0]:
                        plans[after] = so_far + points, (*plan, (habitat, option))
    return max(plans.values(), key=itemgetter(0))[1]


def _mixed(chance: Random | None) -> float:
    return 1 + MIXING * (2 * chance.random() - 1) if chance else 1


def _merit(habitat: str, option: _Option, reading: Reading) -> WatcherMerit:
    points, operation, amounts, weights = option
    _, gain, amount = max(zip(map(mul, amounts, weights), GAINS, amounts, strict=True))
    order = WatcherOrder(operation.key, habitat)
    mends = gain == "capacity" and any(effect.value == "capacity" for effect in operation.effects)
    return WatcherMerit(order, points, gain, amount, reading.fear, habitat in reading.pivotal, mends)
