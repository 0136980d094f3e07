"""Operations as arrows. Each bears a number, as its label would not fit on a phone's map."""

import cmath
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from django.utils.html import format_html
from django.utils.safestring import SafeString

from .geometry import Layout, on_fence, unit, xy

TOKEN_ROOM = 19
# Where along an arrow its number may sit, best first.
TOKEN_STOPS = (0.5, 0.62, 0.38, 0.72, 0.28, 0.2)


@dataclass(frozen=True)
class Arrow:
    """`source` is a habitat's key, or None for the players' cell or the Watchers."""

    source: str | None
    target: str
    label: str
    outcome: Literal["planned", "success", "failure"] = "planned"
    side: Literal["resistance", "watchers"] = "resistance"


@dataclass(frozen=True)
class Curve:
    start: complex
    pull: complex
    end: complex

    def at(self, share: float) -> complex:
        return (1 - share) ** 2 * self.start + 2 * share * (1 - share) * self.pull + share**2 * self.end


def draw_arrows(layout: Layout, arrows: Sequence[Arrow]) -> SafeString:
    lines, tokens = [], []
    arrivals: Counter[str] = Counter()
    taken = {_square(layout.camp)}
    for number, arrow in enumerate(arrows, 1):
        curve, stops = _route(layout, arrow, arrivals[arrow.target])
        arrivals[arrow.target] += 1
        spots = [curve.at(stop) for stop in stops]
        spot = next((spot for spot in spots if _is_free(spot, taken)), spots[0])
        taken.add(_square(spot))
        lines.append(_line(arrow, curve))
        tokens.append(_token(arrow, number, spot))
    return SafeString("".join(lines + tokens))


def _square(point: complex) -> tuple[int, int]:
    return round(2 * point.real / TOKEN_ROOM), round(2 * point.imag / TOKEN_ROOM)


def _is_free(point: complex, taken: set[tuple[int, int]]) -> bool:
    x, y = _square(point)
    return not any((x + right, y + down) in taken for right in (-1, 0, 1) for down in (-1, 0, 1))


def _route(layout: Layout, arrow: Arrow, earlier: int) -> tuple[Curve, tuple[float, ...]]:
    """An arrow's curve and the stops for its number. Arrows to one habitat fan out along its fence."""
    target = layout.places[arrow.target]
    fan = (earlier + 1) // 2 * (-1) ** earlier
    inward = cmath.phase(layout.camp - target)
    if arrow.source == arrow.target:
        angle = inward + 0.6 * fan
        start, end = (target + on_fence(angle + turn, 3) for turn in (-0.4, 0.4))
        return Curve(start, target + on_fence(angle, 60), end), (0.45,)
    if arrow.source not in layout.places and arrow.side == "watchers":
        angle = inward + 0.55 * fan
        start, pull, end = (target + on_fence(angle, gap) for gap in (38, 20, 4))
        return Curve(start, pull, end), (0,)

    source = layout.places.get(arrow.source or "", layout.camp)
    middle, across = (source + target) / 2, unit(target - source) * 1j
    if arrow.source in layout.places:
        # Bow towards open ground: next door there is no room between the fences, and far off lies the camp.
        towards_camp = ((layout.camp - middle) / across).real
        if abs(target - source) < 170:
            bow = (92 + 20 * earlier) * (1 if towards_camp >= 0 else -1)
        elif abs(towards_camp) < 40:
            bow = (56 + 20 * earlier) * (-1 if towards_camp > 0 else 1)
        else:
            bow = (36 + 20 * earlier) * (1 if towards_camp > 0 else -1)
        pull = middle + across * bow
        start = source + on_fence(cmath.phase(pull - source), 3)
    else:
        pull = middle + across * (12 + 30 * fan)
        start = source + unit(pull - source) * 15
    return Curve(start, pull, target + on_fence(cmath.phase(pull - target), 4)), TOKEN_STOPS


def _line(arrow: Arrow, curve: Curve) -> SafeString:
    heading = unit(curve.end - curve.pull)
    if arrow.outcome == "failure":
        neck = curve.end - 4 * heading
        ends = [xy(neck + heading * corner) for corner in (4 + 4j, -4 - 4j, 4 - 4j, -4 + 4j)]
        head = "M{}L{}M{}L{}".format(*ends)
    else:
        neck = curve.end - 7 * heading
        head = (
            f"M{xy(curve.end)}L{xy(neck + heading * (-3 + 5j))} {xy(neck)} {xy(neck + heading * (-3 - 5j))}Z"
        )
    return format_html(
        '<g class="arrow side-{} {}"><path class="halo" d="{line}"/><path class="shaft" d="{line}"/>'
        '<path class="head" d="{head}"/></g>',
        arrow.side,
        arrow.outcome,
        line=f"M{xy(curve.start)}Q{xy(curve.pull)} {xy(neck)}",
        head=head,
    )


def _token(arrow: Arrow, number: int, spot: complex) -> SafeString:
    return format_html(
        '<g class="token side-{} {}" transform="translate({})"><title>{}</title>'
        '<rect x="-8.5" y="-8.5" width="17" height="17" rx="{}"/><text y="4.2">{}</text></g>',
        arrow.side,
        arrow.outcome,
        xy(spot),
        arrow.label,
        1 if arrow.side == "watchers" else 9,
        number,
    )
