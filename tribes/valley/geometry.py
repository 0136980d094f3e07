"""Where things stand on the map. Points are complex numbers: x is the real part, and y points down."""

import cmath
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from random import Random
from statistics import median

from insurgency.rules import Habitat

# A habitat is always drawn at one size, so a crowded valley gets a larger sheet.
SHEET = 400
FENCE_WIDTH, FENCE_HEIGHT = 43, 37
SPACING = 96
MARGIN = 50


@dataclass(frozen=True, eq=False)
class Layout:
    size: int
    habitats: tuple[Habitat, ...]
    places: dict[str, complex]
    camp: complex


def xy(point: complex) -> str:
    return f"{round(point.real, 1):g} {round(point.imag, 1):g}"


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1j


def on_fence(angle: float, gap: float = 0) -> complex:
    """Returns the point that lies `gap` outside a fence, measured from the habitat's middle."""
    return complex((FENCE_WIDTH + gap) * math.cos(angle), (FENCE_HEIGHT + gap) * math.sin(angle))


def smooth(points: Sequence[complex], *, closed: bool) -> str:
    """Returns SVG path data for a curve that rounds off the corners between the points."""
    following = [*points[1:], points[0]]
    middles = [(a + b) / 2 for a, b in zip(points, following, strict=True)]
    if not closed:
        middles.pop()
    start, *ends = [*middles, middles[0]] if closed else middles
    return f"M{xy(start)}Q{xy(points[1])} {xy(ends[0])}T" + " ".join(map(xy, ends[1:])) + "Z" * closed


def wobble(seed: str) -> Callable[[float], float]:
    """Returns a gentle wave between -1 and 1 around a circle, which is always the same for one seed."""
    chance = Random(seed)
    waves = [(turns, chance.uniform(0, math.tau)) for turns in (2, 3, 5, 7)]
    return lambda angle: sum(math.sin(turns * angle + shift) for turns, shift in waves) / len(waves)


@lru_cache(maxsize=64)
def lay_out(habitats: tuple[Habitat, ...]) -> Layout:
    shares = [complex(habitat.x, habitat.y) / 100 for habitat in habitats]
    size = _sheet_size(shares)
    points = _spread([share * size for share in shares], size)
    places = {habitat.key: point for habitat, point in zip(habitats, points, strict=True)}
    return Layout(size, habitats, places, _clearing(points, size))


def _sheet_size(shares: list[complex]) -> int:
    if len(shares) < 2:
        return SHEET
    nearest = median(min(abs(a - b) for b in shares[:i] + shares[i + 1 :]) for i, a in enumerate(shares))
    least, most = (SHEET * math.sqrt(len(shares) / room) for room in (10, 6))
    return round(max(SHEET, least, min(most, SPACING / max(nearest, 0.01))))


def _spread(points: list[complex], size: int) -> list[complex]:
    """Nudges habitats onto the sheet and off each other, moving them no more than that takes."""

    def inside(point: complex) -> complex:
        return complex(*(min(max(part, MARGIN), size - MARGIN) for part in (point.real, point.imag)))

    points = [inside(point) for point in points]
    for _ in range(200):
        settled = True
        for i, j in combinations(range(len(points)), 2):
            apart = points[j] - points[i]
            if (overlap := SPACING - abs(apart)) > 2:
                # The slight turn frees habitats that are stacked, or jammed in a line along an edge.
                push = unit(apart + cmath.rect(3, i + 2 * j)) * overlap * 0.6
                points[i], points[j] = inside(points[i] - push), inside(points[j] + push)
                settled = False
        if settled:
            break
    return points


def _clearing(points: list[complex], size: int) -> complex:
    """Finds the open ground nearest the middle, where the players' cell is drawn."""
    middle = complex(size, size) / 2
    spots = [complex(x, y) * size / 20 for x in range(1, 20) for y in range(1, 20)]

    def merit(spot: complex) -> float:
        room = min((abs(spot - point) for point in points), default=SPACING)
        return min(room, SPACING) - abs(spot - middle) / 20

    return max(spots, key=merit)
