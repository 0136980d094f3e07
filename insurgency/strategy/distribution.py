"""Distributions over whole numbers, built from chances of a face and sums of d6."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import accumulate
from operator import sub

from insurgency.rules import Roll
from insurgency.rules.ruleset import Frozen

# Exact weights grow by some 30 bits a term. Past this many terms they are floats, right to about 12 places.
MOST_EXACT_TERMS = 60


class Gamble(Frozen, frozen=True):
    """With this chance the roll is added, and otherwise nothing."""

    chance: Fraction
    roll: Roll

    @property
    def mean(self) -> float:
        return float(self.chance) * (3.5 * self.roll.dice + self.roll.bonus)


class Distribution(Frozen, frozen=True):
    """The value `lowest + i` has the chance `weights[i] / total`."""

    lowest: int
    weights: list[float]
    total: float

    def _share(self, weight: float) -> Fraction:
        return Fraction(max(0, weight)) / Fraction(self.total)

    def chance(self, value: int) -> Fraction:
        place = value - self.lowest
        return self._share(self.weights[place] if 0 <= place < len(self.weights) else 0)

    def at_least(self, value: int) -> Fraction:
        return min(Fraction(1), self._share(sum(self.weights[max(0, value - self.lowest) :])))

    @property
    def mean(self) -> float:
        return self.lowest + sum(place * weight for place, weight in enumerate(self.weights)) / self.total

    def shares(self) -> Iterator[tuple[int, float]]:
        """Each possible value with its chance as a float, for charts."""
        return (
            (value, weight / self.total)
            for value, weight in enumerate(self.weights, self.lowest)
            if weight > 0
        )

    def quantile(self, share: float) -> int:
        """The least value that is reached or undercut with at least this chance."""
        running = enumerate(accumulate(self.weights), self.lowest)
        highest = self.lowest + len(self.weights) - 1
        return next((value for value, weight in running if weight / self.total >= share), highest)


def sum_of(gambles: Iterable[Gamble]) -> Distribution:
    """The total of independent gambles."""
    live = [gamble for gamble in gambles if gamble.chance]
    exact = len(live) <= MOST_EXACT_TERMS
    lowest = 0
    weights: list[float] = [1]
    total: float = 1
    for gamble in live:
        dice = abs(gamble.roll.dice)
        hit: float = gamble.chance.numerator
        miss: float = (gamble.chance.denominator - gamble.chance.numerator) * 6**dice
        scale = gamble.chance.denominator * 6**dice
        if exact:
            total *= scale
        else:
            hit, miss = hit / scale, miss / scale
        rolled = weights
        for _ in range(dice):
            rolled = _with_a_die(rolled)
        shift = gamble.roll.lowest
        weights = _mix(weights, miss, max(0, -shift), rolled, hit, max(0, shift))
        lowest += min(0, shift)
    return Distribution(lowest, weights, total)


def _with_a_die(weights: list[float]) -> list[float]:
    """Each new weight is the sum of six old ones, which running totals give with one subtraction."""
    running = list(accumulate([*weights, 0, 0, 0, 0, 0]))
    return list(map(sub, running, [0, 0, 0, 0, 0, 0, *running]))


def _mix(a: list[float], times_a: float, at_a: int, b: list[float], times_b: float, at_b: int) -> list[float]:
    size = max(at_a + len(a), at_b + len(b))
    a = [0] * at_a + a + [0] * (size - at_a - len(a))
    b = [0] * at_b + b + [0] * (size - at_b - len(b))
    return [x * times_a + y * times_b for x, y in zip(a, b, strict=True)]
