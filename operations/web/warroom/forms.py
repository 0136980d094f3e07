from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from operations.features.warroom.aims import AIMS, APPETITES, WATCHER_AIMS
from operations.web.planning.forms import StampedForm

MOST_VARIANTS = 1_000_000


def _chips(label: Any, choices: dict[str, Any], initial: str) -> forms.ChoiceField:
    widget = forms.RadioSelect(attrs={"class": "chips"})
    return forms.ChoiceField(label=label, choices=choices, initial=initial, widget=widget)


class WishForm(forms.Form):
    """What a suggestion is to be for. Whatever is not sent takes its default."""

    def __init__(self, sent: dict[str, str]) -> None:
        defaults = {name: field.initial for name, field in self.base_fields.items()}
        super().__init__(defaults | sent)


class ResistanceWishForm(WishForm):
    aim = _chips(_("Aim"), AIMS, "balanced")
    appetite = _chips(_("Appetite for risk"), APPETITES, "steady")


class WatcherWishForm(WishForm):
    aim = _chips(_("Aim"), WATCHER_AIMS, "balanced")
    variant = forms.IntegerField(min_value=0, max_value=MOST_VARIANTS, initial=0, widget=forms.HiddenInput)


class PinForm(forms.Form):
    round = StampedForm.base_fields["round"]
    pinned = forms.BooleanField(required=False)


class PickForm(StampedForm):
    cell = forms.CharField(max_length=100)
    pick = forms.RegexField(r"\A[^/]+/[^/]+\Z", max_length=121)
