"""Sources of dice. The engine asks for dice by label, so the order of asking cannot matter."""

import hashlib
import hmac
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import count as blocks
from random import Random
from typing import Protocol

from .refusal import Refusal

Faces = tuple[int, ...]
# This word is part of the label of each roll by an enemy whose sheet the players cannot see.
HIDDEN = "hidden"


class Dice(Protocol):
    def roll(self, label: str, count: int, sides: int = 6) -> Faces: ...


class ScriptedDice:
    """Faces given beforehand, by a test, a file or the people at the table."""

    def __init__(self, script: Mapping[str, Sequence[int]]) -> None:
        self.script = script

    def roll(self, label: str, count: int, sides: int = 6) -> Faces:
        faces = tuple(self.script.get(label, ()))
        if len(faces) != count or not all(1 <= face <= sides for face in faces):
            raise Refusal("wrong-dice", label=label, due=count, given=len(faces), sides=sides)
        return faces


class RandomDice:
    """Quick dice for simulations. The faces depend on the order of asking; their chances do not."""

    def __init__(self, random: Random) -> None:
        self._random = random.random

    def roll(self, label: str, count: int, sides: int = 6) -> Faces:
        random = self._random
        return tuple([int(random() * sides) + 1 for _ in range(count)])


class SeededDice:
    """Dice that anyone with the seed can recompute: the bytes of HMAC-SHA256(seed, "label#block")."""

    def __init__(self, seed: str) -> None:
        self._key = seed.encode()

    def roll(self, label: str, count: int, sides: int = 6) -> Faces:
        if not 1 <= sides <= 256:
            raise ValueError("A seeded die has from 1 to 256 sides.")
        # Bytes from here up would favour the low faces.
        fair = 256 - 256 % sides
        faces: list[int] = []
        block = blocks()
        while len(faces) < count:
            digest = hmac.digest(self._key, f"{label}#{next(block)}".encode(), "sha256")
            faces += [byte % sides + 1 for byte in digest if byte < fair]
        return tuple(faces[:count])


class RoundDice:
    """Dice from a round's two seeds. Secret dice have their own, so that the other can be published."""

    def __init__(self, public_seed: str, capacity_seed: str) -> None:
        self._public = SeededDice(public_seed)
        self._capacity = SeededDice(capacity_seed)

    def roll(self, label: str, count: int, sides: int = 6) -> Faces:
        return (self._capacity if is_secret(label) else self._public).roll(label, count, sides)


def is_secret(label: str) -> bool:
    # "unrest/capacity" is the public unrest roll of a tribe that the GM has called "capacity".
    on_capacity = label.endswith("/capacity") and label != "unrest/capacity"
    return on_capacity or bool(re.match(f"table/[0-9]+/{HIDDEN}/", label))


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class _Tally(ScriptedDice):
    def __init__(self, script: Mapping[str, Sequence[int]]) -> None:
        super().__init__(script)
        self.due: dict[str, int] = {}

    def roll(self, label: str, count: int, sides: int = 6) -> Faces:
        if label in self.script:
            return super().roll(label, count, sides)
        self.due[label] = count
        # A missing die counts as a 2, which neither succeeds nor destroys, and so makes no further die due.
        return (2,) * count


def dice_due(step: Callable[[Dice], object], typed: Mapping[str, Sequence[int]]) -> dict[str, int]:
    """Returns the dice that `step` is sure to need beyond `typed`. Their faces may make further dice due.

    `step` must stay within one phase: unrest moves the bands, and with them the pools.
    """
    tally = _Tally(typed)
    step(tally)
    return tally.due
