"""The shape of what is sent. Whether an order is legal is for the rules to say."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.web.forms import ProseField
from operations.models.orders import MAX_NOTE

_KEY_LENGTH = 100
_LARGEST = 2**31 - 1
_DAMAGED = _("This form arrived incomplete. Check it, then save again.")
_DAMAGE = dict.fromkeys(("required", "invalid", "min_value", "max_value"), _DAMAGED)


class KeysField(forms.MultipleChoiceField):
    def valid_value(self, value: Any) -> bool:
        return len(value) <= _KEY_LENGTH


class StampedForm(forms.Form):
    """Carries the round, and the version of the order or plan, that its sender was shown."""

    round = forms.IntegerField(min_value=0, max_value=_LARGEST, error_messages=_DAMAGE)
    version = forms.IntegerField(min_value=0, max_value=_LARGEST, error_messages=_DAMAGE)


class ReadyForm(StampedForm):
    ready = forms.BooleanField(required=False)


class DraftForm(StampedForm):
    type = forms.CharField(max_length=_KEY_LENGTH, error_messages={"required": _("Choose an operation.")})
    habitat = forms.CharField(max_length=_KEY_LENGTH, error_messages={"required": _("Choose a habitat.")})
    note = ProseField(
        max_length=MAX_NOTE,
        required=False,
        error_messages={
            "max_length": _(
                "A note holds at most %(limit_value)d characters, and this one has %(show_value)d."
            )
        },
    )


class OrderForm(DraftForm):
    cells = KeysField(
        error_messages={
            "required": _("Choose at least one cell."),
            "invalid_choice": _("That is not one of your cells."),
        }
    )
    disinformation = forms.BooleanField(required=False)
    scouting = forms.BooleanField(required=False)
