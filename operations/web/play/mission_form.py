from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.web.forms import ProseField
from operations.models.orders import MAX_NOTE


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
