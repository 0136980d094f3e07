"""What the kits share: labelled dice, and notes of what happened, which the pages put into words."""

from collections import Counter
from collections.abc import Container
from typing import Annotated, Literal

from msgspec import Meta

from insurgency.rules import Dice, Faces
from insurgency.rules.dice import HIDDEN
from insurgency.rules.ruleset import Frozen

Amount = Annotated[int, Meta(ge=0, le=9999)]
Small = Annotated[int, Meta(ge=0, le=99)]
Bonus = Annotated[int, Meta(ge=-99, le=99)]
Colour = Literal["base", "skill", "gear", "negative"]


class Terse(Frozen, frozen=True, omit_defaults=True):
    """A value that is stored without its defaults. Changing a default therefore changes stored data."""


class Handful(Terse, frozen=True):
    """A pool's dice of one colour: those just rolled, and those that stayed from the roll before."""

    colour: Colour
    faces: Faces = ()
    kept: Faces = ()

    def showing(self, face: int) -> int:
        return (self.kept + self.faces).count(face)


class Note(Terse, frozen=True):
    code: str
    about: dict[str, str | int] = {}
    faces: Faces = ()
    # `private` names the unit whose secret numbers this note would give away.
    private: str = ""
    handfuls: tuple[Handful, ...] = ()


class RolledDice(Terse, frozen=True):
    label: str
    faces: Faces
    sides: int = 6
    # `private` names the unit whose secret numbers this roll would give away.
    private: str = ""


class StepRecorder:
    """One step's dice and notes. The dice of a step never depend on a number that its roller may not know."""

    def __init__(self, dice: Dice, prefix: str = "", unseen: Container[str] = ()) -> None:
        """The dice of the `unseen` units must not follow from a seed that is published."""
        self.notes: list[Note] = []
        self.rolls: list[RolledDice] = []
        self._dice, self._prefix, self._unseen = dice, prefix, unseen
        self._rolled: Counter[str] = Counter()

    def roll(self, what: str, count: int, sides: int = 6, private: str = "") -> Faces:
        if not count:
            return ()
        # Each unit's rolls are numbered apart, so that no public label betrays a hidden unit's count.
        series = f"{private}/{what}" if private else what
        series = f"{HIDDEN}/{series}" if private in self._unseen else series
        self._rolled[series] += 1
        label = f"{self._prefix}{series}/{self._rolled[series]}"
        faces = self._dice.roll(label, count, sides)
        self.rolls.append(RolledDice(label, faces, sides, private))
        return faces

    def unheard(self) -> "StepRecorder":
        twin = StepRecorder(self._dice, self._prefix, self._unseen)
        twin._rolled = self._rolled
        return twin

    def say(self, code: str, faces: Faces = (), private: str = "", **about: str | int) -> None:
        self.notes.append(Note(code, about, faces, private))


def half(number: int) -> int:
    """Halves a number and rounds up, as the rules of every kit do."""
    return -(-number // 2)
