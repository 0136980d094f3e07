from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters

from operations.features.safekeeping.forgetting import reading, services
from tribes.access import account_of
from tribes.accounts.forms import PasswordForm
from tribes.form_pages import form_page, render_form


class DeleteAccountForm(PasswordForm):
    next_host = forms.ModelChoiceField(
        reading.possible_hosts(),
        label=gettext_lazy("The next host"),
        to_field_name="username",
        help_text=gettext_lazy("They get the host's page, and with it the backups of every campaign."),
    )
    sure = forms.BooleanField(label=gettext_lazy("Delete my account for good"))
    field_order = ["next_host", "password", "sure"]

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        account = account_of(request)
        if account.guest_name:
            del self.fields["password"]
        if not (account.is_host and reading.possible_hosts().exists()):
            del self.fields["next_host"]


@login_required
@form_page
@sensitive_post_parameters()
def delete_account(request: HttpRequest) -> HttpResponse:
    account, form = account_of(request), DeleteAccountForm(request)
    if form.is_valid():
        services.delete_account(account, form.cleaned_data.get("next_host"))
        logout(request)
        messages.success(request, _("Your account is deleted."))
        return redirect("login")
    return render_form(request, "accounts/delete.html", form, partings=reading.partings(account))
