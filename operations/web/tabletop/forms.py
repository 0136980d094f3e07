from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.web.forms import EditForm
from tribes.models import RealDice


class RealDiceForm(EditForm):
    real_dice = forms.ChoiceField(
        label=_("Who rolls?"), choices=RealDice.choices, widget=forms.RadioSelect(attrs={"class": "choices"})
    )
