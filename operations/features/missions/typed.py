"""With real dice, an action is tried with the faces typed so far, and asks for those it still needs."""

import re
import unicodedata
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from insurgency.kits.pools import STAYING
from insurgency.rules import Faces

from .words.terms import DICE

PREFIX = "die-"
# These throws do not depend on earlier ones, so the form can ask for them at the same time.
_SURE = ("d20", "edge", "rival-d20", "rival-edge", "veil", "damage", "plain", *STAYING)


class FacesField(forms.Field):
    """The faces of one throw. A field that is left empty is no mistake: its dice are still due."""

    def __init__(self, title: object, count: int, sides: int) -> None:
        label = f"{title} ({count}{pgettext('dice notation', 'd')}{sides})"
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "data-fleeting": True})
        super().__init__(label=label, widget=widget, required=False)
        self.count, self.sides = count, sides

    def to_python(self, value: Any) -> Faces:
        count, sides = self.count, self.sides
        text = unicodedata.normalize("NFKC", str(value or "")[:300]).strip()
        # A phone's number pad has no space, so single digits may be run together.
        numbers = re.findall("[0-9]" if sides < 10 else "[0-9]+", text)
        if (count, sides) == (1, 100) and re.fullmatch("[0-9]0 [0-9]", " ".join(numbers)):
            # A pair of percentile dice is typed as the tens, then the units.
            numbers = [str(sum(map(int, numbers)))]
        # A d10 or d100 shows its highest face as 0 or 00.
        faces = tuple(int(number) or sides * (sides in (10, 100)) for number in numbers)
        fits = len(faces) == count and all(1 <= face <= sides for face in faces)
        if not text or (fits and not re.search(r"[^0-9\s,.;+]", text)):
            return faces
        words = ngettext(
            "Type %(count)s number from 1 to %(sides)s.", "Type %(count)s numbers from 1 to %(sides)s.", count
        )
        raise forms.ValidationError(words % {"count": count, "sides": sides})


class DiceDue(Exception):
    """`throws` asks for the dice. The message, if there is one, says why they are asked for again."""

    def __init__(self, throws: forms.Form, reason: str = "") -> None:
        super().__init__(reason)
        self.throws = throws


class TypedDice(forms.Form):
    """This form gains a field for each throw that an action makes."""

    _wanting = False

    def roll(self, label: str, count: int, sides: int = 6) -> Faces:
        what = label.split("/")[-2]
        if what not in _SURE:
            self.require_all()
        number = 1 + sum(name.startswith(f"{PREFIX}{what}-") for name in self.fields)
        name = f"{PREFIX}{what}-{number}"
        title = DICE[what] if number == 1 else f"{DICE[what]} {number}"
        self.fields[name] = field = FacesField(title, count, sides)
        with suppress(forms.ValidationError):
            if faces := field.to_python(self.data.get(name)):
                return faces
        field.widget.attrs["autofocus"] = self._wanting = True
        return (1,) * count

    def require_all(self) -> None:
        if self._wanting:
            raise DiceDue(self)

    def require_no_more(self) -> None:
        """Faces that were typed and not used mean that the sender had another roll in mind."""
        if any(name.startswith(PREFIX) and name not in self.fields and self.data[name] for name in self.data):
            raise DiceDue(self, _("This now takes fewer dice than you typed. Check it, and send it again."))
