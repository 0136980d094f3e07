from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy

from insurgency.rules.ruleset import MAX_CAPACITY, MAX_INSURGENCY, MAX_POPULATION
from insurgency.web.forms import EditForm
from operations.play.corrections import MAX_REASON
from operations.play.revising import Values


class ReasonForm(forms.Form):
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=MAX_REASON,
        help_text=gettext_lazy("Everyone can read this in the log."),
    )


class CorrectionForm(ReasonForm, EditForm):
    """The initial values are those to correct, and the cleaned data has the new ones as `wanted`."""

    def __init__(self, data: QueryDict | None, now: Values) -> None:
        super().__init__(data, initial=dict(now))
        self.order_fields(list(now))

    def clean(self) -> None:
        self.cleaned_data["wanted"] = {name: self.cleaned_data.pop(name, None) for name in self.initial}


class AddCellForm(ReasonForm):
    founded = forms.IntegerField(widget=forms.HiddenInput)

    def clean(self) -> None:
        # If the service refuses an old count, the form comes back with the present one for the next try.
        if not self.errors:
            self.data = dict(self.data.items()) | dict(self.initial)


class CorrectTribeForm(CorrectionForm):
    population = forms.IntegerField(label=gettext_lazy("Population"), min_value=0, max_value=MAX_POPULATION)
    insurgency = forms.IntegerField(label=gettext_lazy("Insurgency"), min_value=0, max_value=MAX_INSURGENCY)
    scouted = forms.BooleanField(label=gettext_lazy("The habitat is scouted"), required=False)
    abandoned = forms.BooleanField(label=gettext_lazy("Its checkpoint is abandoned"), required=False)


class DisinformationForm(CorrectionForm):
    disinformation = forms.BooleanField(
        label=gettext_lazy("The Resistance holds the Disinformation bonus"), required=False
    )


class CapacityForm(CorrectionForm):
    capacity = forms.IntegerField(label=gettext_lazy("Capacity"), min_value=0, max_value=MAX_CAPACITY)
    reason = forms.CharField(
        label=gettext_lazy("Reason"),
        max_length=MAX_REASON,
        help_text=gettext_lazy("The players see neither the change nor the reason."),
    )


class UndoForm(forms.Form):
    step = forms.IntegerField(widget=forms.HiddenInput)
    listed = forms.IntegerField(widget=forms.HiddenInput)
    reason = forms.CharField(
        label=gettext_lazy("Reason (optional)"),
        max_length=MAX_REASON,
        required=False,
        help_text=gettext_lazy("Everyone can read this in the log."),
    )


class HandOverForm(forms.Form):
    seat = forms.IntegerField(error_messages={"required": gettext_lazy("Choose who takes the seat.")})
    sure = forms.BooleanField(
        label=gettext_lazy("I understand that only the new GM can hand the seat back."),
    )


class DeleteCampaignForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Type the campaign's name to confirm"),
        max_length=200,
        widget=forms.TextInput({"autocomplete": "off"}),
    )


class RestoreCampaignForm(forms.Form):
    campaign = forms.IntegerField(min_value=1, max_value=999_999_999)
