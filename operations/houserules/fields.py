"""Form fields for a ruleset's values."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from insurgency.rules import Refusal, Roll
from insurgency.rules.notation import parse_roll

_REASONS = {
    "not-dice": _("These are not dice. Write them like 2d6, 2d6+1 or −d6."),
    "bare-number": _("Write %(number)sd6 for dice, or +%(number)s for a fixed amount."),
    "not-six-sided": _("This game uses six-sided dice only, not d%(sides)s."),
    "no-dice": _("A roll needs at least one die. Write 0 for nothing at all."),
    "too-many-dice": _("That is %(count)s dice, and the limit is %(limit)s."),
    "bonus-too-large": _("A fixed amount can be at most %(limit)s."),
}


class RollField(forms.Field):
    widget = forms.TextInput(
        attrs={"class": "roll", "autocapitalize": "none", "autocomplete": "off", "spellcheck": "false"}
    )

    def to_python(self, value: Any) -> Roll | None:
        if not (value or "").strip():
            return None
        try:
            roll = parse_roll(value)
        except Refusal as refusal:
            raise ValidationError(_REASONS[refusal.code] % refusal.about, refusal.code) from None
        # An effect of nothing is no effect.
        return None if roll == Roll(0) and not self.required else roll


class LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class ColourField(forms.RegexField):
    widget = forms.ColorInput

    def __init__(self, **options: Any) -> None:
        invalid = _("Write a colour as # and six digits or letters from a to f, like #3c8f4a.")
        super().__init__(r"\A#[0-9a-fA-F]{6}\Z", error_messages={"invalid": invalid}, **options)
