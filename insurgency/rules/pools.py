"""How success and danger dice add up, and the exact chances that follow."""

from fractions import Fraction
from functools import cache

from .plans import Order
from .position import Position
from .ruleset import Frozen, Rules


class Pool(Frozen, frozen=True):
    """An operation's success dice, term by term."""

    operation: int
    band: int
    joint: int
    scouting: int
    disinformation: int
    watchers: int
    minimum: int

    @property
    def sum(self) -> int:
        return self.operation + self.band + self.joint + self.scouting + self.disinformation + self.watchers

    @property
    def dice(self) -> int:
        return max(self.minimum, self.sum)


class Danger(Frozen, frozen=True):
    """One roll of danger dice, term by term, and the cells that a 1 in it destroys."""

    cells: tuple[str, ...]
    operation: int
    distance: int = 0
    watchers: int = 0

    @property
    def dice(self) -> int:
        return max(0, self.operation + self.distance + self.watchers)


class Odds(Frozen, frozen=True):
    pool: Pool
    dangers: tuple[Danger, ...]

    @property
    def success(self) -> Fraction:
        return chance_of_a_face(self.pool.dice)

    @property
    def risk(self) -> Fraction:
        """The risk is the chance of losing any cell, which is that of a 1 among all the danger dice."""
        return chance_of_a_face(sum(danger.dice for danger in self.dangers))

    @property
    def loss(self) -> dict[str, Fraction]:
        return {cell: chance_of_a_face(danger.dice) for danger in self.dangers for cell in danger.cells}


@cache
def chance_of_a_face(dice: int) -> Fraction:
    """Returns the chance of at least one 6, which is also that of at least one 1."""
    return 1 - Fraction(5, 6) ** dice


def success_pool(rules: Rules, position: Position, order: Order, watchers: int = 0) -> Pool:
    scouted = order.habitat in position.scouted and (order.scouting or not rules.scouting_helps_one)
    return Pool(
        rules.repertoire[order.type].success_dice,
        rules.band(position.tribes[order.habitat].insurgency).dice,
        rules.joint_dice * (len(order.cells) - 1),
        rules.scouting_dice if scouted else 0,
        rules.disinformation_dice if order.disinformation else 0,
        watchers,
        rules.minimum_pool,
    )


def dangers(rules: Rules, position: Position, order: Order, watchers: int = 0) -> tuple[Danger, ...]:
    base = rules.repertoire[order.type].danger_dice
    each = [
        Danger((cell,), base, rules.distance_danger(home, order.habitat), watchers)
        for cell in sorted(order.cells)
        if (home := position.cells[cell])
    ]
    if rules.shared_danger and len(each) > 1:
        cells = tuple(danger.cells[0] for danger in each)
        return (Danger(cells, base, max(danger.distance for danger in each), watchers),)
    return tuple(each)


def odds(rules: Rules, position: Position, order: Order) -> Odds:
    """Returns the odds that players can work out while planning, which leave out the Watchers' orders."""
    return Odds(success_pool(rules, position, order), dangers(rules, position, order))
