"""A habitat for a tribe that so far has only a name: its key, colour, shape and place on the map."""

import colorsys
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import get_args

from django.utils.text import slugify
from msgspec.structs import replace

from insurgency.rules import PLAYERS_CELL, Habitat
from insurgency.rules.defaults import HABITATS
from insurgency.rules.symbols import ANIMAL_WORDS, Emblem, suggested_by

# This length leaves room for a number that tells two tribes apart, and for a cell's number after that.
KEY_LENGTH = 40
RING_RADIUS = 39
GOLDEN_TURN = 0.381966

SPELLINGS = {
    "dog": "dog dogs hund hunde",
    "ape": "ape apes affe affen",
    "cat": "cat cats katze katzen",
    "rat": "rat rats ratte ratten",
    "rabbit": "rabbit rabbits kaninchen hase hasen",
    "reptile": "reptile reptiles reptil reptilien",
    "bear": "bear bears bär bären baer baeren",
    "badger": "badger badgers dachs dachse",
}
_DEFAULTS = {word: habitat for habitat in HABITATS for word in SPELLINGS[habitat.key].split()}


def default_habitat(name: str) -> Habitat | None:
    """Returns the default tribe that this name means, in English or German, singular or plural."""
    return _DEFAULTS.get(name.strip().casefold())


def new_habitat(
    name: str, others: Sequence[Habitat], population: int = 100, insurgency: int = 0, cells: int = 0
) -> Habitat:
    """Makes a habitat with its own key and colour, on a free spot and with no neighbours yet."""
    keys = {habitat.key for habitat in others}
    colours = {habitat.colour.lower() for habitat in others}
    x, y = _free_spot(others)
    default = default_habitat(name)
    if default and default.key not in keys:
        key, name = default.key, default.name
        colour = _free_colour(colours) if default.colour in colours else default.colour
        shape = default.shape
    else:
        key, colour = _free_key(name, keys), _free_colour(colours)
        shape = suggested_by(name, ANIMAL_WORDS) or _rarest_emblem(others)
    return Habitat(key, name, colour, shape, x, y, (), population, insurgency, cells)


def in_a_ring(habitats: Sequence[Habitat]) -> tuple[Habitat, ...]:
    """Places the habitats clockwise from the top, each the neighbour of the one before and after."""
    ring = []
    for place, habitat in enumerate(habitats):
        beside = (habitats[place - 1].key, habitats[(place + 1) % len(habitats)].key)
        neighbours = tuple(key for key in dict.fromkeys(beside) if key != habitat.key)
        x, y = _on_the_ring((place - 0.5) / len(habitats)) if neighbours else (50, 50)
        ring.append(replace(habitat, x=x, y=y, neighbours=neighbours))
    return tuple(ring)


def _on_the_ring(turn: float) -> tuple[int, int]:
    angle = math.tau * turn
    return round(50 + RING_RADIUS * math.sin(angle)), round(50 - RING_RADIUS * math.cos(angle))


def _free_spot(others: Sequence[Habitat]) -> tuple[int, int]:
    ring = [_on_the_ring(step / 16) for step in range(16)]
    inside = [(x, y) for y in range(20, 81, 10) for x in range(20, 81, 10)]
    taken = [(habitat.x, habitat.y) for habitat in others if not habitat.left_out]
    return max(ring + inside, key=lambda spot: min((math.dist(spot, other) for other in taken), default=0))


def _free_key(name: str, taken: set[str]) -> str:
    stem = slugify(name.casefold().replace("_", " "))[:KEY_LENGTH].strip("-") or "tribe"
    # A default's key stays free for that tribe, whose name is translated and which may yet be added.
    taken = taken | {PLAYERS_CELL, *SPELLINGS}
    keys = (stem if number == 1 else f"{stem}{number}" for number in count(1))
    return next(key for key in keys if key not in taken)


def _palette() -> Iterator[str]:
    """Yields middle tones, which show on paper and in the dark theme, each far in hue from the last."""
    for step in count():
        channels = colorsys.hls_to_rgb((0.64 + step * GOLDEN_TURN) % 1, (0.52, 0.38, 0.45)[step % 3], 0.5)
        yield "#" + "".join(f"{round(255 * channel):02x}" for channel in channels)


def _free_colour(taken: set[str]) -> str:
    """Picks, of the palette's next few colours, the one least like any in use."""
    unused = (colour for colour in _palette() if colour not in taken)
    used = [bytes.fromhex(colour[1:]) for colour in taken]
    return max(
        (next(unused) for _ in range(12)),
        key=lambda colour: min((math.dist(bytes.fromhex(colour[1:]), other) for other in used), default=0),
    )


def _rarest_emblem(others: Sequence[Habitat]) -> Emblem:
    uses = Counter(habitat.shape for habitat in others)
    emblems: tuple[Emblem, ...] = get_args(Emblem)
    return min(emblems, key=uses.__getitem__)
