"""Lays a mistake over the map of its round: where the cells went, and where they had better gone."""

from cmath import phase
from collections import Counter
from typing import Any, NamedTuple

from operations.state.scene import Scene
from tribes.valley.geometry import Layout, lay_out, on_fence, unit, xy
from tribes.valley.layers import compose

from .judging import Choice, Mistake

# Tokens stand this far outside the fence, and those at one habitat are this far apart, in radians.
_GAP, _APART = 15, 0.62


class Mark(NamedTuple):
    better: bool
    operation: str
    # `place` and `paths` are in the units of the map's sheet, written as SVG wants them.
    place: str
    paths: list[str]


def _fence_towards(layout: Layout, habitat: str, turn: float, gap: float) -> complex:
    """Return a point on the side of a habitat's fence that faces the camp, where no name stands."""
    middle = layout.places[habitat]
    return middle + on_fence(phase(layout.camp - middle) + turn, gap)


def _marks(layout: Layout, mistake: Mistake, choice: Choice, better: bool, turn: float) -> list[Mark]:
    homes = sorted({mistake.position.cells[cell] or "" for cell in choice.cells})
    if not choice.habitat:
        spots = [
            _fence_towards(layout, home, turn, _GAP) if home else layout.camp + 26 * turn / _APART
            for home in homes
        ]
        return [Mark(better, "", xy(spot), []) for spot in spots]
    end, paths = _fence_towards(layout, choice.habitat, turn, _GAP), []
    for home in homes:
        if home != choice.habitat:
            start = _fence_towards(layout, home, 0, 0) if home else layout.camp + 14 * unit(end - layout.camp)
            paths.append(f"M{xy(start)}Q{xy(0.35 * (start + end) + 0.3 * layout.camp)} {xy(end)}")
    return [Mark(better, choice.operation, xy(end), paths)]


def mistake_map(scene: Scene, mistake: Mistake) -> dict[str, Any]:
    """Return the layers of the map, with the marks of what was played and of what was better."""
    layout = lay_out(tuple(scene.rules.valley.values()))
    marks = [
        mark for choice in mistake.played for mark in _marks(layout, mistake, choice, False, -_APART / 2)
    ]
    taken: Counter[str] = Counter()
    for choice in mistake.better:
        marks += _marks(layout, mistake, choice, True, _APART * (0.5 + taken[choice.habitat]))
        taken[choice.habitat] += 1
    return compose(scene.rules, mistake.position, scene.picture_url) | {"marks": marks, "names": scene.names}
