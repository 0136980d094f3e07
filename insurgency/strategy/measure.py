"""The advisor's measure of a Resistance plan: its expected points.

A plan earns points for the Capacity it should take, the Insurgency it should add up to each tribe's 100, the
recruits it should find room for, and the bonuses it should win.
It pays for the cells and Population it should lose.
"""

from collections.abc import Iterable
from operator import mul
from typing import Literal, get_args

from insurgency.rules import Effect, OperationType, Order, Position, Roll, Rules, cell_counts
from insurgency.rules.ruleset import MAX_INSURGENCY, Frozen

Gain = Literal["damage", "insurgency", "recruit", "scouting", "disinformation"]
GAINS: tuple[Gain, ...] = get_args(Gain)
# The amounts are in the order of `GAINS`.
Amounts = tuple[float, float, float, float, float]
FULL_HOUSE = 5


class Worths(Frozen, frozen=True):
    """The points for one unit of each gain. Scouting earns them all where `FULL_HOUSE` cells can use it."""

    damage: float
    insurgency: float
    recruit: float
    scouting: float
    disinformation: float
    lost_cell: float
    lost_population: float = 0.15


class Focus(Frozen, frozen=True):
    """Factors of at most 1 that scale the worths in each habitat. A habitat that is not listed has 1."""

    # Insurgency matters less in a tribe that no uprising needs.
    insurgency: dict[str, float] = {}
    # Every gain but a recruit counts less where the Watchers are likely to wait.
    surprise: dict[str, float] = {}
    # Recruits have one factor everywhere, or cells would leave a home with room for worse odds elsewhere.
    recruit: float = 1


def mean(roll: Roll) -> float:
    return 3.5 * roll.dice + roll.bonus


def mean_effects(effects: Iterable[Effect]) -> tuple[float, float, float]:
    """Returns how far an operation's effects move Insurgency, Capacity and Population on average."""
    means = {effect.value: mean(effect.roll) for effect in effects}
    return means.get("insurgency", 0), means.get("capacity", 0), means.get("population", 0)


class Yield(Frozen, frozen=True):
    """What one success of an operation brings on average, before any limit."""

    operation: OperationType
    damage: float
    stir: float
    # `harm` is the Population and Insurgency that the operation costs, in points.
    harm: float

    @classmethod
    def of(cls, operation: OperationType, worths: Worths) -> "Yield":
        insurgency, capacity, population = mean_effects(operation.effects)
        harm = -population * worths.lost_population - min(0, insurgency) * worths.insurgency
        return cls(operation, -capacity, max(0, insurgency), harm)


def _rates(worths: Worths, focus: Focus, habitat: str, residents: int) -> Amounts:
    """Returns the points for one unit of each gain in this habitat."""
    surprise = focus.surprise.get(habitat, 1)
    return (
        surprise * worths.damage,
        surprise * worths.insurgency * focus.insurgency.get(habitat, 1),
        focus.recruit * worths.recruit,
        # One is added for the players' cell, which can come from anywhere.
        surprise * worths.scouting * min(1, (residents + 1) / FULL_HOUSE),
        surprise * worths.disinformation,
    )


class Ledger:
    """Tracks how much of each limited gain a plan has used up. The order of booking does not affect the
    total.
    """

    __slots__ = ("_successes", "headroom", "rates", "room")

    def __init__(self, rules: Rules, position: Position, worths: Worths, focus: Focus) -> None:
        counts = cell_counts(rules, position)
        self.rates = {key: _rates(worths, focus, key, counts[key]) for key in position.tribes}
        self.headroom: dict[str, float] = {
            k: MAX_INSURGENCY - t.insurgency for k, t in position.tribes.items()
        }
        self.room = {key: rules.cell_limit(t.population) - counts[key] for key, t in position.tribes.items()}
        # For each gain and place, this holds the chances that 0, 1, 2... of the booked orders bring it.
        self._successes: dict[tuple[Gain, str], list[float]] = {}

    def copy(self) -> "Ledger":
        twin = object.__new__(Ledger)
        twin.rates, twin.room = self.rates, self.room
        twin.headroom, twin._successes = dict(self.headroom), dict(self._successes)
        return twin

    def _still_wanted(self, gain: Gain, place: str, limit: int) -> float:
        """Returns the chance that the orders booked so far leave room for one more gain."""
        if limit <= 0:
            return 0
        booked = self._successes.get((gain, place))
        return sum(booked[:limit]) if booked else 1

    def amounts(self, yields: Yield, habitat: str, chance: float) -> Amounts:
        """Returns what one more order with this chance of success brings on average, within the limits."""
        operation, wanted = yields.operation, self._still_wanted
        return (
            chance * yields.damage,
            min(chance * yields.stir, self.headroom[habitat]),
            chance * wanted("recruit", habitat, self.room[habitat]) if operation.recruits else 0,
            chance * wanted("scouting", habitat, 1) if operation.scouts else 0,
            chance * wanted("disinformation", "", 1) if operation.disinforms else 0,
        )

    def worth(self, yields: Yield, habitat: str, chance: float) -> float:
        points: float = sum(map(mul, self.amounts(yields, habitat, chance), self.rates[habitat]))
        return points - chance * yields.harm

    def book(self, yields: Yield, habitat: str, chance: float) -> None:
        self.headroom[habitat] = max(0, self.headroom[habitat] - chance * yields.stir)
        operation = yields.operation
        if operation.recruits:
            self._count("recruit", habitat, chance)
        if operation.scouts:
            self._count("scouting", habitat, chance)
        if operation.disinforms:
            self._count("disinformation", "", chance)

    def _count(self, gain: Gain, place: str, chance: float) -> None:
        before = self._successes.get((gain, place), [1.0])
        pairs = zip([*before, 0], [0, *before], strict=True)
        self._successes[gain, place] = [same * (1 - chance) + fewer * chance for same, fewer in pairs]


class Merit(Frozen, frozen=True):
    """One order's part in a plan's points: the grounds for advising it."""

    order: Order
    chance: float
    amounts: dict[Gain, float]
    gains: dict[Gain, float]
    # The order loses `cells_lost` cells on average, and `risk` is what they are worth.
    cells_lost: float
    risk: float
    # `harm` is the Population and Insurgency that the order costs on average, in points.
    harm: float

    @property
    def points(self) -> float:
        return sum(self.gains.values()) - self.risk - self.harm

    @property
    def main_gain(self) -> Gain:
        return max(GAINS, key=self.gains.__getitem__)
