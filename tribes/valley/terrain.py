"""The land under the habitats. It is scenery, and depends only on the layout."""

import cmath
import math
from functools import lru_cache
from itertools import pairwise
from random import Random

from django.utils.html import format_html
from django.utils.safestring import SafeString

from .geometry import SHEET, Layout, smooth, wobble, xy

RIVER = (
    215 - 40j, 190 + 5j, 212 + 45j, 186 + 92j, 236 + 128j, 262 + 178j, 236 + 236j,
    176 + 262j, 184 + 312j, 216 + 350j, 188 + 395j, 205 + 440j,
)  # fmt: skip
BROOK = (
    -400 + 160j,
    -200 + 230j,
    -100 + 190j,
    -30 + 215j,
    10 + 196j,
    52 + 208j,
    100 + 194j,
    128 + 226j,
    150 + 262j,
    215 + 268j,
)
TREE = "m0-6l3.5 7h-7zm0 7v3"
PEAK = "m-9 5l6-10 3 4 3-7 7 13m-7-13l-1 8m-5-5l-1 6"


@lru_cache(maxsize=64)
def draw_terrain(layout: Layout) -> SafeString:
    scale = layout.size / SHEET
    river, brook = ([point * scale for point in course] for course in (RIVER, BROOK))
    trees, peaks = _landmarks(layout, river + brook)
    return format_html(
        '<g class="terrain">{}<path class="brook" d="{}"/><path class="river" d="{river}"/>'
        '<path class="current" d="{river}"/><path class="trees" d="{}"/><path class="peaks" d="{}"/>'
        '<path class="compass" d="M{}m0-16l5 16-5-4-5 4zm-3 29v-9l6 9v-9"/></g>',
        _slopes(layout.size),
        smooth(brook, closed=False),
        "".join(f"M{xy(point)}{TREE}" for point in trees),
        "".join(f"M{xy(point)}{PEAK}" for point in peaks),
        xy(complex(layout.size - 22, layout.size - 26)),
        river=smooth(river, closed=False),
    )


def _slopes(size: int) -> SafeString:
    """Contours around the valley floor. Each tints all that lies above it, so the rim is darkest."""
    middle = complex(size, size) / 2
    lie = wobble("valley")
    contours = SafeString()
    for level, height in enumerate((0.17, 0.26, 0.34, 0.41, 0.465, 0.51, 0.55, 0.585, 0.62, 0.655)):
        ripple = wobble(f"contour {level}")
        angles = [step * math.tau / 28 for step in range(28)]
        ring = [middle + cmath.rect(size * (height + 0.07 * lie(a) + 0.022 * ripple(a)), a) for a in angles]
        contours += format_html(
            '<path class="contour" d="M-{edge}-{edge}H{edge}V{edge}H-{edge}Z{}"/>',
            smooth(ring, closed=True),
            edge=3 * size,
        )
    return contours


def _landmarks(layout: Layout, water: list[complex]) -> tuple[list[complex], list[complex]]:
    """Woods on the valley floor and peaks on its rim, wherever nothing else stands."""
    chance = Random("landmarks")
    size = layout.size
    middle = complex(size, size) / 2
    banks = water + [(a + b) / 2 for a, b in pairwise(water)]
    taken = [(place, 56) for place in layout.places.values()] + [(point, 19) for point in banks]
    taken += [(layout.camp, 26), (complex(size - 22, size - 26), 28)]
    trees, peaks = [], []
    for _ in range(700):
        point = complex(chance.randrange(12, size - 12), chance.randrange(12, size - 12))
        if any(abs(point - other) < room for other, room in taken):
            continue
        if abs(point - middle) > 0.53 * size:
            peaks.append(point)
            taken.append((point, 21))
        elif math.sin(point.real / 31 + 1) * math.sin(point.imag / 27) > 0.25:
            trees.append(point)
            taken.append((point, 10))
    return trees, peaks
