"""A plan's outlook as the play screen shows it: a few sentences, and bars small enough for a phone."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from insurgency.rules import Order, Position, Rules
from insurgency.strategy.distribution import Distribution
from insurgency.strategy.outlook import expected, outlook

MOST_BARS = 8
# Values beyond this share at either end are counted into the outermost bar.
TAIL = 0.005


@dataclass(frozen=True)
class Bar:
    label: str
    chance: Fraction
    # The height is a percentage of the tallest bar's.
    height: int


class Spread:
    def __init__(self, distribution: Distribution) -> None:
        self.distribution = distribution
        self.mean = distribution.mean
        # `some` is the chance of one or more.
        self.some = distribution.at_least(1)
        self.varies = distribution.chance(0) != 1
        self.low, self.high = distribution.quantile(0.1), distribution.quantile(0.9)

    def bars(self) -> list[Bar]:
        found = self.distribution
        first, last = found.quantile(TAIL), found.quantile(1 - TAIL)
        # Zero gets a bar of its own, since it is often the likeliest result.
        starts = [0] if first == 0 else []
        first += len(starts)
        width = max(1, -(-(last - first + 1) // (MOST_BARS - len(starts))))
        starts += range(first, max(first, last) + 1, width)
        ends = [*(start - 1 for start in starts[1:]), starts[-1] + width - 1]
        labels = [_span(start, end) for start, end in zip(starts, ends, strict=True)]
        if found.at_least(starts[0]) < 1 and ends[0] != 0:
            labels[0] = f"≤{ends[0]}"
        if found.at_least(ends[-1] + 1):
            labels[-1] = f"{starts[-1]}+"
        reached = [Fraction(1), *map(found.at_least, starts[1:]), Fraction(0)]
        chances = [max(Fraction(0), more - fewer) for more, fewer in pairwise(reached)]
        tallest = float(max(chances))
        return [
            Bar(label.replace("-", "−"), chance, round(100 * float(chance) / tallest))
            for label, chance in zip(labels, chances, strict=True)
        ]


def _span(start: int, end: int) -> str:
    return str(start) if start == end else f"{start}–{end}"


class OutlookSheet:
    def __init__(self, rules: Rules, position: Position, legal: Sequence[Order]) -> None:
        found = outlook(rules, position, legal)
        self.losses, self.damage = Spread(found.cells_lost), Spread(found.damage)
        self.wipe_out = found.wipe_out
        # The plan can lift these tribes to their next mood. The likeliest comes first.
        self.rises = sorted((each for each in found.next_bands if each.chance), key=lambda each: -each.chance)
        self.out_of_reach = len(self.rises) < len(found.next_bands)
        self.has_mission = any(order.is_mission for order in legal)


def outlook_line(rules: Rules, position: Position, legal: Sequence[Order]) -> str:
    lost, damage = (floatformat(mean, 1) for mean in expected(rules, position, legal))
    return _("On average: %(damage)s damage, %(lost)s cells lost") % {"damage": damage, "lost": lost}
