"""Distributions over whole numbers, built from chances of a face and sums of d6."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, chain
from math import ceil, prod, sqrt
from operator import sub

from insurgency.rules import Roll
from insurgency.rules.ruleset import Frozen

# Exact weights grow by some 30 bits a term. Past this many terms they are floats, right to about 12 places.
MOST_EXACT_TERMS = 60
# A sum with more likely values than this is worked out in coarser steps, which bounds the work.
MOST_POINTS = 1200
# A long sum's chances are negligible outside a range of this many standard deviations.
DEVIATIONS = 14
NEGLIGIBLE = 1e-17


class Gamble(Frozen, frozen=True):
    """A gamble adds its roll with this chance, and otherwise adds nothing."""

    chance: Fraction
    roll: Roll

    @property
    def mean(self) -> float:
        return float(self.chance) * (3.5 * self.roll.dice + self.roll.bonus)

    @property
    def variance(self) -> float:
        chance, rolled = float(self.chance), 3.5 * self.roll.dice + self.roll.bonus
        return chance * (abs(self.roll.dice) * 35 / 12 + (1 - chance) * rolled**2)

    @property
    def reach(self) -> int:
        """The distance between the least and the most that it can add."""
        return max(0, self.roll.lowest + 5 * abs(self.roll.dice)) - min(0, self.roll.lowest)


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
        """Returns the least value for which the chance of that value or a lower one reaches `share`."""
        running = enumerate(accumulate(self.weights), self.lowest)
        highest = self.lowest + len(self.weights) - 1
        return next((value for value, weight in running if weight / self.total >= share), highest)


def sum_of(gambles: Iterable[Gamble], points: int = MOST_POINTS) -> Distribution:
    """Adds up independent gambles: exactly if that is cheap, and otherwise on about `points` values."""
    live = [gamble for gamble in gambles if gamble.chance]
    exact_work = sum(abs(gamble.roll.dice) + 1 for gamble in live) * sum(gamble.reach for gamble in live)
    if len(live) <= MOST_EXACT_TERMS and exact_work <= points**2 / 4:
        return _exact_sum(live)
    deviation = sqrt(sum(gamble.variance for gamble in live))
    likely_range = DEVIATIONS * deviation + max(gamble.reach for gamble in live)
    return _rounded_sum(live, max(1, ceil(likely_range / points)))


def _exact_sum(gambles: list[Gamble]) -> Distribution:
    lowest, total = 0, 1
    weights: list[float] = [1]
    for gamble in gambles:
        dice = abs(gamble.roll.dice)
        hit = gamble.chance.numerator
        miss = (gamble.chance.denominator - hit) * 6**dice
        total *= gamble.chance.denominator * 6**dice
        rolled = weights
        for _ in range(dice):
            rolled = _with_a_die(rolled)
        shift = gamble.roll.lowest
        weights = _mix(weights, miss, max(0, -shift), rolled, hit, max(0, shift))
        lowest += min(0, shift)
    return Distribution(lowest, weights, total)


def _rounded_sum(gambles: list[Gamble], step: int) -> Distribution:
    """Adds up the gambles in floats, on the multiples of `step`, and drops the negligible tails."""
    first, weights = 0, [1.0]
    for gamble in gambles:
        chance = float(gamble.chance)
        terms = [(0, 1 - chance), *((place, chance * share) for place, share in _in_steps(gamble.roll, step))]
        low, high = min(terms)[0], max(terms)[0]
        summed = [0.0] * (len(weights) + high - low)
        for place, share in terms:
            span = slice(place - low, place - low + len(weights))
            summed[span] = [old + share * weight for old, weight in zip(summed[span], weights, strict=True)]
        kept = [place for place, weight in enumerate(summed) if weight > NEGLIGIBLE]
        first, weights = first + low + kept[0], summed[kept[0] : kept[-1] + 1]
    return _spread_out(gambles, first, weights, step)


@lru_cache(maxsize=256)
def _in_steps(roll: Roll, step: int) -> list[tuple[int, float]]:
    """Rounds a roll to multiples of `step`. A value between two is split between them, to keep the mean."""
    shares: dict[int, float] = defaultdict(float)
    for value, share in _exact_sum([Gamble(Fraction(1), roll)]).shares():
        place, rest = divmod(value, step)
        shares[place] += share * (1 - rest / step)
        shares[place + 1] += share * rest / step
    return [(place, share) for place, share in shares.items() if share > NEGLIGIBLE]


def _spread_out(gambles: list[Gamble], first: int, weights: list[float], step: int) -> Distribution:
    """Spreads each multiple's chance over the values near it. The chance that all gambles fail stays on 0."""
    nothing = prod(float(1 - gamble.chance) for gamble in gambles) if 0 <= -first < len(weights) else 0
    if nothing:
        weights[-first] = max(0, weights[-first] - nothing)
    lowest = first * step - step // 2
    spread = list(chain.from_iterable([weight / step] * step for weight in weights))
    if nothing:
        spread[-lowest] += nothing
    if (impossible := sum(min(0, gamble.roll.lowest) for gamble in gambles) - lowest) > 0:
        lowest, spread = lowest + impossible, [sum(spread[: impossible + 1]), *spread[impossible + 1 :]]
    return Distribution(lowest, spread, sum(spread))


def _with_a_die(weights: list[float]) -> list[float]:
    """Each new weight is the sum of six old ones, which running totals give with one subtraction."""
    running = list(accumulate([*weights, 0, 0, 0, 0, 0]))
    return list(map(sub, running, [0, 0, 0, 0, 0, 0, *running]))


def _mix(a: list[float], times_a: float, at_a: int, b: list[float], times_b: float, at_b: int) -> list[float]:
    size = max(at_a + len(a), at_b + len(b))
    a = [0] * at_a + a + [0] * (size - at_a - len(a))
    b = [0] * at_b + b + [0] * (size - at_b - len(b))
    return [x * times_a + y * times_b for x, y in zip(a, b, strict=True)]
