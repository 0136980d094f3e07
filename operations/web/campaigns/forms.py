from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.rules import Ruleset
from insurgency.rules.editions import with_full_capacity
from insurgency.rules.ruleset import MAX_CAPACITY
from insurgency.strategy.length import LONGEST, SHORTEST
from insurgency.web.forms import EditForm
from operations.features.setting_up.houserules.scenarios import TITLES, scenario
from operations.play.campaigns import fitted_capacity, opening_of, with_private_capacity


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name of the campaign"), max_length=80)


class RenameForm(NameForm, EditForm):
    pass


def _length_field(required: bool) -> forms.IntegerField:
    return forms.IntegerField(
        label=_("How many rounds does your group hope for?"),
        min_value=SHORTEST,
        max_value=LONGEST,
        required=required,
        help_text=_(
            "The Watchers' secret Capacity is fitted to it. With the usual Capacity, a campaign lasts "
            "about 9 rounds."
        ),
    )


class LengthForm(forms.Form):
    length = _length_field(required=True)


class StrengthForm(NameForm):
    length = _length_field(required=False)
    full_capacity = forms.IntegerField(
        label=_("Private full Capacity"),
        min_value=1,
        max_value=MAX_CAPACITY,
        required=False,
        help_text=_(
            "Leave it empty, and one is drawn to suit the rounds, or else within a tenth of the usual one. "
            "Only you will see it."
        ),
    )

    def clean(self) -> None:
        chosen = self.cleaned_data
        if chosen.get("length") and self.names_a_capacity:
            self.add_error("length", _("Give either a number of rounds or a Capacity, not both."))

    @property
    def names_a_capacity(self) -> bool:
        return self.cleaned_data.get("full_capacity") is not None

    def private(self, usual: Ruleset, round_number: int = 1) -> Ruleset:
        """Give the ruleset a full Capacity that the players cannot look up, or refuse the chosen length."""
        if self.names_a_capacity:
            return with_full_capacity(usual, self.cleaned_data["full_capacity"])
        if rounds := self.cleaned_data["length"]:
            return with_full_capacity(usual, fitted_capacity(opening_of(usual, round_number), usual, rounds))
        return with_private_capacity(usual)


class NewCampaignForm(StrengthForm):
    scenario = forms.ChoiceField(
        label=_("Scenario"),
        choices=[("", _("Open-ended")), *TITLES.items()],
        initial="",
        required=False,
        widget=forms.RadioSelect(attrs={"class": "chips"}),
        help_text=_(
            "Open-ended, it goes on until the Watchers break or you end it. "
            "A scenario is a contest against the clock, which the Watchers can win."
        ),
    )

    def clean(self) -> None:
        # A scenario sets its own length, so the page hides that field while one is chosen.
        if self.cleaned_data.get("scenario"):
            self.cleaned_data["length"] = None
        super().clean()

    @property
    def usual(self) -> Ruleset:
        return scenario(self.cleaned_data.get("scenario", ""))
