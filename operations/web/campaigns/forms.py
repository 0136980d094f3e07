from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.rules.ruleset import MAX_CAPACITY
from insurgency.web.forms import EditForm


class NameForm(forms.Form):
    name = forms.CharField(label=_("Name of the campaign"), max_length=80)


class RenameForm(NameForm, EditForm):
    pass


class NewCampaignForm(NameForm):
    full_capacity = forms.IntegerField(
        label=_("Private full Capacity"),
        min_value=1,
        max_value=MAX_CAPACITY,
        required=False,
        help_text=_(
            "Anyone can look up the default of 100. "
            "Choose your own, and the players cannot count the Watchers down."
        ),
    )
