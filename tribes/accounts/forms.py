from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth import authenticate
from django.contrib.auth import forms as auth
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from insurgency import smtp
from insurgency.moments import zone_choices
from insurgency.web.forms import EditForm

from ..access import account_of
from ..form_pages import posted
from ..models import Account
from . import devices
from .names import MAX_USERNAME, stored_spelling, tidy_name

PASSWORD_HELP = _("At least 8 characters, and nothing easy to guess. A few words in a row work well.")


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": _("That username and password do not match. Try again."),
    }

    def clean_username(self) -> str:
        # The name gets one spelling, or each capitalisation would have its own tries before the lockout.
        typed = self.cleaned_data["username"]
        username = stored_spelling(typed) or str(typed).lower()
        if self.request and (account := Account.objects.filter(username=username).first()):
            devices.recognise(self.request, account)
        return username


class NewAccountForm(auth.BaseUserCreationForm[Account]):
    username = auth.UsernameField(
        label=_("Username"),
        max_length=MAX_USERNAME,
        help_text=_("The others at the table see this name. Letters, digits and @ . + - _ only."),
    )
    email = forms.EmailField(
        label=_("Mail address (optional)"),
        required=False,
        help_text=_("For notices, and in case you forget your password. Nobody at the table sees it."),
    )
    field_order = ["username", "password1", "password2", "email"]

    class Meta:
        model = Account
        fields = ["username", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # With autofocus, a phone's keyboard would cover what the page is about.
        self.fields["username"].widget.attrs.pop("autofocus", None)
        _explain(self.fields["password1"], self.fields["password2"])
        if not smtp.is_configured():
            del self.fields["email"]

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if stored_spelling(username):
            raise forms.ValidationError(_("This username is taken. If it is yours, sign in instead."))
        return username


class GuestForm(forms.Form):
    name = forms.CharField(
        label=_("Your name"),
        max_length=MAX_USERNAME,
        help_text=_("The others at the table see it. You need no account."),
        widget=forms.TextInput({"autocomplete": "nickname"}),
    )

    def clean_name(self) -> str:
        if not (name := tidy_name(self.cleaned_data["name"])):
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        return name


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=_("Your password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request), request.FILES or None)
        self.request = request

    def clean_password(self) -> None:
        # Wrong guesses count as they do at signing in.
        own = account_of(self.request)
        devices.recognise(self.request, own)
        if authenticate(self.request, username=own.username, password=self.cleaned_data["password"]) != own:
            raise forms.ValidationError(_("That is not your password."))


class ChoosePasswordForm(auth.SetPasswordForm):  # type: ignore[type-arg]  # generic only in the stubs
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _explain(self.fields["new_password1"], self.fields["new_password2"])


class ChangePasswordForm(ChoosePasswordForm, auth.PasswordChangeForm):
    """This form asks for the old password as well."""


def _explain(password: forms.Field, repeated: forms.Field) -> None:
    password.help_text = PASSWORD_HELP
    repeated.help_text = ""


class PreferencesForm(EditForm):
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=zone_choices, help_text=_("Deadlines and notices use this time.")
    )
    email = forms.EmailField(
        label=_("Mail address"),
        required=False,
        max_length=254,
        help_text=_("For notices, and in case you forget your password. Nobody at the table sees it."),
    )
    wants_mail = forms.BooleanField(label=_("Send me notices about my campaigns"), required=False)
