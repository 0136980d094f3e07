from datetime import timedelta

from django import forms
from django.utils.translation import gettext_lazy as _

from tribes.models import Role


class InviteForm(forms.Form):
    role = forms.ChoiceField(
        label=_("Invite"),
        choices=[(Role.PLAYER, _("Players")), (Role.SPECTATOR, _("Spectators"))],
        initial=Role.PLAYER,
        widget=forms.RadioSelect(attrs={"class": "chips"}),
        help_text=_("Players plan for the Resistance. Spectators see neither side's secrets."),
    )
    hours = forms.TypedChoiceField(
        label=_("The link works for"),
        choices=[(1, _("An hour")), (24, _("A day")), (7 * 24, _("A week")), (30 * 24, _("30 days"))],
        coerce=int,
        initial=7 * 24,
        widget=forms.RadioSelect(attrs={"class": "chips"}),
    )

    @property
    def lifetime(self) -> timedelta:
        return timedelta(hours=self.cleaned_data["hours"])


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What it is for"), max_length=60, required=False)
    read_only = forms.BooleanField(label=_("It may only read"), required=False)


class RevokeForm(forms.Form):
    revoke = forms.CharField(max_length=64)
