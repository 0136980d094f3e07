"""What the kits share: labelled dice, and notes of what happened for the reader's side to put into words."""

from collections import Counter
from typing import Annotated

from msgspec import Meta

from insurgency.rules import Dice, Faces
from insurgency.rules.ruleset import Frozen

Amount = Annotated[int, Meta(ge=0, le=9999)]
Small = Annotated[int, Meta(ge=0, le=99)]
Bonus = Annotated[int, Meta(ge=-99, le=99)]


class Terse(Frozen, frozen=True, omit_defaults=True):
    """Stored without its defaults, which are therefore part of the format."""


class Note(Terse, frozen=True):
    code: str
    about: dict[str, str | int] = {}
    faces: Faces = ()
    # The unit whose numbers this gives away.
    private: str = ""


class Telling:
    """One step's dice and notes. The dice of a step never depend on a number that its roller may not know."""

    def __init__(self, dice: Dice) -> None:
        self.notes: list[Note] = []
        self._dice = dice
        self._rolled: Counter[str] = Counter()

    def roll(self, what: str, count: int, sides: int = 6) -> Faces:
        if not count:
            return ()
        self._rolled[what] += 1
        return self._dice.roll(f"{what}/{self._rolled[what]}", count, sides)

    def unheard(self) -> "Telling":
        twin = Telling(self._dice)
        twin._rolled = self._rolled
        return twin

    def say(self, code: str, faces: Faces = (), private: str = "", **about: str | int) -> None:
        self.notes.append(Note(code, about, faces, private))


def half(number: int) -> int:
    """Every kit rounds up."""
    return -(-number // 2)
