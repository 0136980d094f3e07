"""What a whole Resistance plan may bring, leaving out the Watchers' plan, which the players cannot know."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from insurgency.rules import Band, Order, Position, Roll, Rules, chance_of_a_face, odds, targets
from insurgency.rules.ruleset import Frozen

from .distribution import Distribution, Gamble, sum_of

# Each tribe needs a sum of its own and shows only one chance from it, so these sums are kept coarse.
POINTS_A_TRIBE = 300


class BandChance(Frozen, frozen=True):
    """The chance that the plan alone, before the next unrest, lifts a tribe to its next band."""

    tribe: str
    band: Band
    short_by: int
    chance: Fraction


class Outlook(Frozen, frozen=True):
    cells_lost: Distribution
    # Damage is what the dice would take from Capacity, even if the Watchers have less than that left.
    damage: Distribution
    next_bands: tuple[BandChance, ...]
    # This is the chance that every cell but the players' own is destroyed, or None if there is no other.
    wipe_out: Fraction | None


class _Gambles(NamedTuple):
    losses: list[Gamble]
    damage: list[Gamble]
    stirring: dict[str, list[Gamble]]


def _gambles(rules: Rules, position: Position, orders: Sequence[Order]) -> _Gambles:
    found = _Gambles([], [], defaultdict(list))
    for order in orders:
        chances = odds(rules, position, order)
        found.losses.extend(
            Gamble(chance_of_a_face(danger.dice), Roll(0, len(danger.cells))) for danger in chances.dangers
        )
        for effect in rules.repertoire[order.type].effects:
            if effect.value == "capacity":
                found.damage.append(Gamble(chances.success, Roll(-effect.roll.dice, -effect.roll.bonus)))
            elif effect.value == "insurgency":
                found.stirring[order.habitat].append(Gamble(chances.success, effect.roll))
    return found


def expected(rules: Rules, position: Position, orders: Sequence[Order]) -> tuple[float, float]:
    """Returns the mean cells lost and the mean damage, which cost far less than their distributions."""
    losses, damage, _ = _gambles(rules, position, orders)
    return sum(gamble.mean for gamble in losses), sum(gamble.mean for gamble in damage)


def outlook(rules: Rules, position: Position, orders: Sequence[Order]) -> Outlook:
    """Works out the outlook of a legal plan. The players' mission counts as if it were rolled."""
    losses, damage, stirring = _gambles(rules, position, orders)
    next_bands = []
    for tribe in targets(rules, position):
        insurgency = position.tribes[tribe].insurgency
        if above := [band for band in rules.bands if band.lowest > insurgency]:
            band = min(above, key=lambda band: band.lowest)
            short_by = band.lowest - insurgency
            chance = sum_of(stirring[tribe], POINTS_A_TRIBE).at_least(short_by)
            next_bands.append(BandChance(tribe, band, short_by, chance))

    lost = sum_of(losses)
    others = sum(1 for home in position.cells.values() if home)
    return Outlook(lost, sum_of(damage), tuple(next_bands), lost.chance(others) if others else None)
