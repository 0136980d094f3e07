from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.rules import Roll
from insurgency.rules.notation import parse_roll
from insurgency.web.dice_fields import DiceField


class RollField(DiceField):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"class": "roll"}

    def read(self, typed: str) -> Roll | None:
        roll = parse_roll(typed)
        return None if roll == Roll(0) and not self.required else roll


class ColourField(forms.RegexField):
    widget = forms.ColorInput

    def __init__(self, **options: Any) -> None:
        invalid = _("Write a colour as # and six digits or letters from a to f, like #3c8f4a.")
        super().__init__(r"\A#[0-9a-fA-F]{6}\Z", error_messages={"invalid": invalid}, **options)
