"""The advisor's measure of a Resistance plan: its expected points.

A plan earns points for the Capacity it should take, the Insurgency it should add up to each tribe's 100, the
recruits it should find room for, and the bonuses it should win.
It pays for the cells and Population it should lose.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from insurgency.rules import OperationType, Order, Position, Roll, Rules, cell_counts, odds
from insurgency.rules.ruleset import MAX_INSURGENCY, Frozen

Gain = Literal["damage", "insurgency", "recruit", "scouting", "disinformation"]
FULL_HOUSE = 5


class Worths(Frozen, frozen=True):
    """Points for one of each. Scouting is worth its full points where `FULL_HOUSE` cells can use it."""

    damage: float
    insurgency: float
    recruit: float
    scouting: float
    disinformation: float
    lost_cell: float
    lost_population: float = 0.15


class Focus(Frozen, frozen=True):
    """Shares of the worths that count in a habitat. None is above 1, which a habitat left out has."""

    # Of Insurgency: a tribe that no uprising needs matters less.
    insurgency: dict[str, float] = {}
    # Of every gain: less where the Watchers are likely to wait.
    surprise: dict[str, float] = {}


def mean(roll: Roll) -> float:
    return 3.5 * roll.dice + roll.bonus


class Yield(Frozen, frozen=True):
    """What one success of an operation brings on average, before any limit."""

    operation: OperationType
    damage: float
    stir: float
    # In points: the Population and Insurgency that it costs.
    harm: float

    @classmethod
    def of(cls, operation: OperationType, worths: Worths) -> "Yield":
        means = defaultdict(float, {effect.value: mean(effect.roll) for effect in operation.effects})
        harm = -means["population"] * worths.lost_population - min(0, means["insurgency"]) * worths.insurgency
        return cls(operation, -means["capacity"], max(0, means["insurgency"]), harm)


class Ledger:
    """The gains that have a limit, as a plan uses them up. The total is the same in any order of booking."""

    __slots__ = ("_successes", "focus", "headroom", "residents", "room", "worths")

    def __init__(self, rules: Rules, position: Position, worths: Worths, focus: Focus) -> None:
        counts = self.residents = cell_counts(rules, position)
        self.worths, self.focus = worths, focus
        self.headroom: dict[str, float] = {
            k: MAX_INSURGENCY - t.insurgency for k, t in position.tribes.items()
        }
        self.room = {key: rules.cell_limit(t.population) - counts[key] for key, t in position.tribes.items()}
        # For a gain and its place, the chances that 0, 1, 2... of the orders booked so far bring it.
        self._successes: dict[tuple[Gain, str], list[float]] = {}

    def copy(self) -> "Ledger":
        twin = object.__new__(Ledger)
        twin.worths, twin.focus, twin.residents, twin.room = (
            self.worths,
            self.focus,
            self.residents,
            self.room,
        )
        twin.headroom, twin._successes = dict(self.headroom), dict(self._successes)
        return twin

    def _still_wanted(self, gain: Gain, place: str, limit: int) -> float:
        """The chance that the orders booked so far leave room for one more."""
        if limit <= 0:
            return 0
        booked = self._successes.get((gain, place))
        return sum(booked[:limit]) if booked else 1

    def amounts(self, yields: Yield, habitat: str, chance: float) -> dict[Gain, float]:
        """What one more order with this chance of success brings on average, within the limits."""
        operation = yields.operation
        amounts: dict[Gain, float] = {
            "damage": chance * yields.damage,
            "insurgency": min(chance * yields.stir, self.headroom[habitat]),
        }
        if operation.recruits:
            amounts["recruit"] = chance * self._still_wanted("recruit", habitat, self.room[habitat])
        if operation.scouts:
            amounts["scouting"] = chance * self._still_wanted("scouting", habitat, 1)
        if operation.disinforms:
            amounts["disinformation"] = chance * self._still_wanted("disinformation", "", 1)
        return amounts

    def gains(self, yields: Yield, habitat: str, chance: float) -> dict[Gain, float]:
        """The same in points."""
        gains, surprise = self.amounts(yields, habitat, chance), self.focus.surprise.get(habitat, 1)
        for gain in gains:
            gains[gain] *= getattr(self.worths, gain) * surprise
        gains["insurgency"] *= self.focus.insurgency.get(habitat, 1)
        if "scouting" in gains:
            # The players' cell can come from anywhere.
            gains["scouting"] *= min(1, (self.residents[habitat] + 1) / FULL_HOUSE)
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
    amounts: dict[Gain, float]
    gains: dict[Gain, float]
    cost: float

    @property
    def points(self) -> float:
        return sum(self.gains.values()) - self.cost


class Measure:
    def __init__(self, rules: Rules, worths: Worths) -> None:
        self.rules, self.worths = rules, worths
        self.yields = {key: Yield.of(operation, worths) for key, operation in rules.repertoire.items()}

    def book(self, ledger: Ledger, position: Position, orders: Iterable[Order]) -> list[Merit]:
        merits = []
        for order in orders:
            chances, yields = odds(self.rules, position, order), self.yields[order.type]
            success = float(chances.success)
            cost = float(sum(chances.loss.values())) * self.worths.lost_cell + success * yields.harm
            attempt = yields, order.habitat, success
            merits.append(Merit(order, ledger.amounts(*attempt), ledger.gains(*attempt), cost))
            ledger.book(*attempt)
        return merits
