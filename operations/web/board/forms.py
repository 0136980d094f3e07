from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.web.forms import EditForm


class CellNameForm(EditForm):
    name = forms.CharField(
        label=_("Name"),
        max_length=60,
        required=False,
        help_text=_("Leave it empty for the cell's code name."),
    )
