"""The shape of what the play screen sends. Whether an order is legal is for the rules to say."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.web.forms import ProseField
from operations.features.advisors.warroom.aims import AIMS, APPETITES, WATCHER_AIMS
from operations.models.orders import MAX_NOTE
from tribes.models import Role

LARGEST = 2**31 - 1


def _count(**options: Any) -> forms.IntegerField:
    return forms.IntegerField(min_value=0, max_value=LARGEST, **options)


class RoundForm(forms.Form):
    round = _count()


class BeatForm(RoundForm):
    beat = _count()


class StampedForm(RoundForm):
    """This form carries the revision of the plan that its sender was shown."""

    version = _count()
    ready = forms.BooleanField(required=False)


class StepForm(forms.Form):
    """This form carries the campaign's step at the time that it was shown."""

    step = _count()


class SideForm(RoundForm):
    side = forms.TypedChoiceField(choices=[(role, role) for role in (Role.PLAYER, Role.GM)], coerce=Role)


class ResistanceWishForm(forms.Form):
    aim = forms.TypedChoiceField(choices=AIMS, required=False, empty_value="balanced")
    appetite = forms.TypedChoiceField(choices=APPETITES, required=False, empty_value="steady")


class WatcherWishForm(forms.Form):
    aim = forms.TypedChoiceField(choices=WATCHER_AIMS, required=False, empty_value="learning")
    variant = _count(required=False)


class MomentForm(forms.Form):
    round = _count(required=False)
    beat = _count(required=False)


class MissionForm(forms.Form):
    step = forms.IntegerField(widget=forms.HiddenInput)
    verdict = forms.ChoiceField(
        label=_("How did it go?"),
        choices=[
            ("failure", _("Failure")),
            ("costly", _("At a cost")),
            ("success", _("Success")),
            ("triumph", _("Triumph")),
            ("roll", _("Roll it")),
        ],
        widget=forms.RadioSelect(attrs={"class": "chips"}),
    )
    note = ProseField(
        label=_("Note"),
        help_text=_("Everyone reads this in the round's report."),
        max_length=MAX_NOTE,
        required=False,
        widget=forms.Textarea(attrs={"rows": 2}),
    )
