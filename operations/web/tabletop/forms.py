from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.web.forms import EditForm
from tribes.models import RealDice


class StepForm(forms.Form):
    """Carries the campaign's step at the time that the form was shown."""

    step = forms.IntegerField(min_value=0, max_value=2**31 - 1)


class RealDiceForm(EditForm):
    real_dice = forms.ChoiceField(
        label=_("Who rolls?"), choices=RealDice.choices, widget=forms.RadioSelect(attrs={"class": "choices"})
    )
