"""With real dice, an action is tried with the faces typed so far, and asks for those it still needs."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from insurgency.kits.pools import STAYING
from insurgency.rules import Faces

from .words.terms import DICE

PREFIX = "die-"
# These throws do not depend on earlier ones, so the form can ask for them at the same time.
_SURE = ("d20", "edge", "rival-d20", "rival-edge", "veil", "damage", "plain", *STAYING)


@dataclass(frozen=True)
class TypedThrow:
    what: str
    # The number tells apart an action's throws of the same kind.
    number: int
    count: int
    sides: int
    text: str
    error: str

    @property
    def name(self) -> str:
        return _name(self.what, self.number)

    @property
    def title(self) -> str:
        return f"{DICE[self.what]}{'' if self.number == 1 else f' {self.number}'}"


def _name(what: str, number: int) -> str:
    return f"{PREFIX}{what}-{number}"


def _faces(text: str, count: int, sides: int) -> Faces:
    # A phone's number pad has no space, so single digits may be run together.
    numbers = re.findall("[0-9]" if sides < 10 else "[0-9]+", text)
    if (count, sides) == (1, 100) and re.fullmatch("[0-9]0 [0-9]", " ".join(numbers)):
        # A pair of percentile dice is typed as the tens, then the units.
        numbers = [str(sum(map(int, numbers)))]
    # A d10 or d100 shows its highest face as 0 or 00.
    return tuple(int(number) or sides * (sides in (10, 100)) for number in numbers)


class DiceDue(Exception):
    def __init__(self, throws: list[TypedThrow], reason: str = "") -> None:
        self.throws, self.reason = throws, reason


class TypedDice:
    def __init__(self, sent: Mapping[str, object]) -> None:
        self._sent = sent
        self.throws: list[TypedThrow] = []
        self._wanting = False

    def roll(self, label: str, count: int, sides: int = 6) -> Faces:
        what = label.split("/")[-2]
        number = 1 + sum(throw.what == what for throw in self.throws)
        if what not in _SURE:
            self.require_all()
        text = unicodedata.normalize("NFKC", str(self._sent.get(_name(what, number), ""))[:300]).strip()
        faces = _faces(text, count, sides)
        fits = len(faces) == count and all(1 <= face <= sides for face in faces)
        fits = fits and not re.search(r"[^0-9\s,.;+]", text)
        error = ngettext(
            "Type %(count)s number from 1 to %(sides)s.", "Type %(count)s numbers from 1 to %(sides)s.", count
        ) % {"count": count, "sides": sides}
        self.throws.append(TypedThrow(what, number, count, sides, text, error if text and not fits else ""))
        self._wanting = self._wanting or not fits
        return faces if fits else (1,) * count

    def require_all(self) -> None:
        if self._wanting:
            raise DiceDue(self.throws)

    def require_no_more(self) -> None:
        """Faces that were typed and not used mean that the sender had another roll in mind."""
        used = {throw.name for throw in self.throws}
        if any(name.startswith(PREFIX) and name not in used and text for name, text in self._sent.items()):
            raise DiceDue(
                self.throws, _("This now takes fewer dice than you typed. Check it, and send it again.")
            )
