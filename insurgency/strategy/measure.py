"""The advisor's measure of a Resistance plan: its expected points, by an aim and an appetite for risk.

A plan earns points for the Capacity it should take, the Insurgency it should add up to each tribe's 100, the
recruits it should find room for, and the bonuses it should win.
It pays for the cells and Population it should lose.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal

from insurgency.rules import OperationType, Order, Position, Roll, Rules, cell_counts, odds
from insurgency.rules.ruleset import MAX_INSURGENCY, Frozen

Aim = Literal["balanced", "grow", "stir", "hurt"]
Appetite = Literal["cautious", "steady", "bold"]
Gain = Literal["damage", "insurgency", "recruit", "scouting", "disinformation"]


class Worths(Frozen, frozen=True):
    """Points for one of each."""

    damage: float
    insurgency: float
    recruit: float
    scouting: float
    disinformation: float
    lost_cell: float
    lost_population: float = 0.15


AIMS: dict[Aim, Worths] = {
    "balanced": Worths(damage=1, insurgency=0.4, recruit=7, scouting=1.5, disinformation=0.8, lost_cell=9),
    "grow": Worths(damage=0.2, insurgency=0.3, recruit=12, scouting=1.5, disinformation=0.7, lost_cell=10),
    "stir": Worths(damage=0.15, insurgency=1, recruit=3, scouting=0.7, disinformation=0.4, lost_cell=7),
    "hurt": Worths(damage=1, insurgency=0.15, recruit=2.5, scouting=1.2, disinformation=0.6, lost_cell=5),
}
# What a lost cell's cost is multiplied by.
APPETITES: dict[Appetite, float] = {"cautious": 2, "steady": 1, "bold": 0.5}


def mean(roll: Roll) -> float:
    return 3.5 * roll.dice + roll.bonus


class Yield(Frozen, frozen=True):
    """What one success of an operation is worth in points, before any limit."""

    operation: OperationType
    damage: float
    # Insurgency that it adds, not yet in points, since a tribe has only so much to gain.
    stir: float
    # Population and Insurgency that it costs.
    harm: float

    @classmethod
    def of(cls, operation: OperationType, worths: Worths) -> "Yield":
        means = defaultdict(float, {effect.value: mean(effect.roll) for effect in operation.effects})
        harm = -means["population"] * worths.lost_population - min(0, means["insurgency"]) * worths.insurgency
        return cls(operation, -means["capacity"] * worths.damage, max(0, means["insurgency"]), harm)


class Ledger:
    """The gains that have a limit, as a plan uses them up. The total is the same in any order of booking."""

    __slots__ = ("_successes", "headroom", "room", "worths")

    def __init__(self, rules: Rules, position: Position, worths: Worths) -> None:
        counts = cell_counts(rules, position)
        self.worths = worths
        self.headroom: dict[str, float] = {
            k: MAX_INSURGENCY - t.insurgency for k, t in position.tribes.items()
        }
        self.room = {key: rules.cell_limit(t.population) - counts[key] for key, t in position.tribes.items()}
        # For a gain and its place, the chances that 0, 1, 2... of the orders booked so far bring it.
        self._successes: dict[tuple[Gain, str], list[float]] = {}

    def copy(self) -> "Ledger":
        twin = object.__new__(Ledger)
        twin.worths, twin.room = self.worths, self.room
        twin.headroom, twin._successes = dict(self.headroom), dict(self._successes)
        return twin

    def _still_wanted(self, gain: Gain, place: str, limit: int) -> float:
        """The chance that the orders booked so far leave room for one more."""
        if limit <= 0:
            return 0
        booked = self._successes.get((gain, place))
        return sum(booked[:limit]) if booked else 1

    def gains(self, yields: Yield, habitat: str, chance: float) -> dict[Gain, float]:
        """What one more order with this chance of success adds, by kind."""
        worths, operation = self.worths, yields.operation
        gains: dict[Gain, float] = {
            "damage": chance * yields.damage,
            "insurgency": min(chance * yields.stir, self.headroom[habitat]) * worths.insurgency,
        }
        if operation.recruits:
            gains["recruit"] = (
                chance * worths.recruit * self._still_wanted("recruit", habitat, self.room[habitat])
            )
        if operation.scouts:
            gains["scouting"] = chance * worths.scouting * self._still_wanted("scouting", habitat, 1)
        if operation.disinforms:
            gains["disinformation"] = (
                chance * worths.disinformation * self._still_wanted("disinformation", "", 1)
            )
        return gains

    def worth(self, yields: Yield, habitat: str, chance: float) -> float:
        return sum(self.gains(yields, habitat, chance).values()) - chance * yields.harm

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
    gains: dict[Gain, float]
    cost: float

    @property
    def points(self) -> float:
        return sum(self.gains.values()) - self.cost


class Measure:
    def __init__(self, rules: Rules, aim: Aim = "balanced", appetite: Appetite = "steady") -> None:
        self.rules = rules
        self.worths = AIMS[aim]
        self.lost_cell = self.worths.lost_cell * APPETITES[appetite]
        self.yields = {key: Yield.of(operation, self.worths) for key, operation in rules.repertoire.items()}

    def book(self, ledger: Ledger, position: Position, orders: Iterable[Order]) -> list[Merit]:
        merits = []
        for order in orders:
            chances, yields = odds(self.rules, position, order), self.yields[order.type]
            success = float(chances.success)
            cost = float(sum(chances.loss.values())) * self.lost_cell + success * yields.harm
            merits.append(Merit(order, ledger.gains(yields, order.habitat, success), cost))
            ledger.book(yields, order.habitat, success)
        return merits

    def merits(self, position: Position, orders: Sequence[Order]) -> list[Merit]:
        return self.book(Ledger(self.rules, position, self.worths), position, orders)

    def points(self, position: Position, orders: Sequence[Order]) -> float:
        return sum(merit.points for merit in self.merits(position, orders))
