"""What the Watchers play for. The "learning" aim follows the ending that the Resistance is nearing."""

from typing import Literal

from msgspec.structs import replace

from insurgency.rules import Position, Ruleset, WatcherRules
from insurgency.rules.position import valley_population
from insurgency.rules.ruleset import Frozen

from .measure import mean
from .past import Past, limit_of, nearest_to_revolt
from .threats import Threat

WatcherAim = Literal["learning", "balanced", "hunt", "pacify", "hold"]
# The Watchers fear "growth" if the Resistance mostly recruits, so that its goal is not yet clear.
Fear = Literal["broken", "uprising", "growth"]


class WatcherWorths(Frozen, frozen=True):
    """Points for a destroyed cell, and for a point of Insurgency, Capacity and Population."""

    cells: float
    calm: float
    capacity: float
    population: float = 0


WATCHER_AIMS: dict[WatcherAim, WatcherWorths] = {
    "balanced": WatcherWorths(cells=6, calm=0.3, capacity=0.7),
    "hunt": WatcherWorths(cells=14, calm=0.15, capacity=0.3),
    "pacify": WatcherWorths(cells=3, calm=1, capacity=0.3),
    "hold": WatcherWorths(cells=3, calm=0.15, capacity=1.5),
}
# A destroyed cell earns these points for each round that it would still have worked, up to `HORIZON`.
CELL_A_ROUND = 3.0
HORIZON = 10
# Calm is worth this much even with no uprising to fear, since a tribe's mood gives success dice.
CALM = 0.1
CALM_IN_FEAR = 1.2
# In a tribe that will not decide the uprising, calm has only this share of its worth.
ASIDE = 0.3
# A tribe may decide the uprising if its Insurgency is this close to that of the last tribe needed.
CLOSE = 15
# A point of Population is worth this much, but only while the squads could take enough to end the game.
POPULATION = 0.6


class Reading(Frozen, frozen=True):
    worths: WatcherWorths
    # This is the ending that the Resistance seems to be playing for.
    fear: Fear = "broken"
    # These tribes will decide the uprising, if there can be one.
    pivotal: frozenset[str] = frozenset()

    def worths_in(self, habitat: str) -> WatcherWorths:
        aside = self.pivotal and habitat not in self.pivotal
        return replace(self.worths, calm=self.worths.calm * ASIDE) if aside else self.worths


def _most_taken(watchers: WatcherRules, capacity: int) -> float:
    """Returns the most Population that the squads can take in a round with one kind of operation."""
    squads, most = watchers.squads(capacity), 0.0
    for operation in watchers.repertoire.values():
        for effect in operation.effects:
            if effect.value == "population":
                pairs = (squads.ground, operation.cost.ground), (squads.aerial, operation.cost.aerial)
                times = min((have // cost for have, cost in pairs if cost), default=1)
                most = max(most, -mean(effect.roll) * times)
    return most


def read_the_game(
    ruleset: Ruleset, position: Position, capacity: int, past: Past, threats: dict[str, Threat]
) -> Reading:
    """Judges the game for the Watchers, who fear an ending more the sooner the threats would bring it."""
    rules, endings = ruleset.rules, ruleset.endings
    to_come = past.rounds_to_come(endings)
    brought = {key: threat.brings() for key, threat in threats.items()}
    uprising, pivotal = 0.0, frozenset[str]()
    if (needed := limit_of(endings, "uprising")) and needed <= len(threats):
        tribes = nearest_to_revolt(rules, position)
        short = [max(0, rules.revolt.lowest - position.tribes[key].insurgency) for key in tribes[:needed]]
        stir = sum(stir for _, stir, _ in brought.values()) + mean(rules.unrest) * sum(map(bool, short))
        damage = sum(damage for damage, _, _ in brought.values()) - ruleset.watchers.regain
        # Each rate is the share of the way to its ending that one round covers.
        rising, breaking = max(stir, 0.1) / max(sum(short), 1), max(damage, 0.1) / max(capacity, 1)
        uprising = rising**2 / (rising**2 + breaking**2)
        # An uprising needs several tribes, so it is best prevented by calming the least rebellious of those.
        last = position.tribes[tribes[needed - 1]].insurgency
        pivotal = frozenset(key for key in tribes if abs(position.tribes[key].insurgency - last) <= CLOSE)
    floor, can_take = limit_of(endings, "population"), _most_taken(ruleset.watchers, capacity) * (to_come + 1)
    starving = floor and valley_population(rules, position) - can_take < floor
    worths = WatcherWorths(
        cells=CELL_A_ROUND * min(to_come, HORIZON),
        calm=CALM + CALM_IN_FEAR * uprising,
        capacity=1 - 0.7 * uprising,
        population=POPULATION if starving else 0,
    )
    lately = [rules.repertoire.get(order.type) for plan in past.plans[:1] for order in plan]
    if 2 * sum(bool(each and not each.recruits) for each in lately) <= len(lately):
        return Reading(worths, "growth", pivotal)
    return Reading(worths, "uprising" if uprising > 0.5 else "broken", pivotal)
