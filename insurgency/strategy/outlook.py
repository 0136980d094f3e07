"""What a whole Resistance plan may bring, leaving out the Watchers' plan, which the players cannot know."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from insurgency.rules import Band, Order, Position, Roll, Rules, chance_of_a_face, odds, targets
from insurgency.rules.ruleset import Frozen

from .distribution import Distribution, Gamble, sum_of


class BandChance(Frozen, frozen=True):
    """The chance that the plan alone, before the next unrest, lifts a tribe to its next band."""

    tribe: str
    band: Band
    short_by: int
    chance: Fraction


class Outlook(Frozen, frozen=True):
    cells_lost: Distribution
    # What the dice take from Capacity, however much of it the Watchers have left.
    damage: Distribution
    next_bands: tuple[BandChance, ...]
    # That every present cell but the players' own is destroyed. None when there is no other.
    wipe_out: Fraction | None


def outlook(rules: Rules, position: Position, orders: Sequence[Order]) -> Outlook:
    """For a legal plan. The players' mission counts as if it were rolled."""
    losses, damage = [], []
    stirring: dict[str, list[Gamble]] = defaultdict(list)
    for order in orders:
        chances = odds(rules, position, order)
        losses += [
            Gamble(chance_of_a_face(danger.dice), Roll(0, len(danger.cells))) for danger in chances.dangers
        ]
        for effect in rules.repertoire[order.type].effects:
            if effect.value == "capacity":
                damage.append(Gamble(chances.success, Roll(-effect.roll.dice, -effect.roll.bonus)))
            elif effect.value == "insurgency":
                stirring[order.habitat].append(Gamble(chances.success, effect.roll))

    next_bands = []
    for tribe in targets(rules, position):
        insurgency = position.tribes[tribe].insurgency
        if above := [band for band in rules.bands if band.lowest > insurgency]:
            band = min(above, key=lambda band: band.lowest)
            short_by = band.lowest - insurgency
            next_bands.append(BandChance(tribe, band, short_by, sum_of(stirring[tribe]).at_least(short_by)))

    lost = sum_of(losses)
    others = sum(1 for home in position.cells.values() if home)
    return Outlook(lost, sum_of(damage), tuple(next_bands), lost.chance(others) if others else None)
