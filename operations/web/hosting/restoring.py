"""A backup holds both sides' secrets, so downloading or restoring one asks for the password again."""

from pathlib import Path
from typing import IO, Any

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters

from insurgency.errors import BadBackup, NewerBackup
from insurgency.host import backups
from insurgency.moments import moment_words
from insurgency.web.too_large import address_for_a_backup
from operations.features.safekeeping.restoring import services
from tribes.access import account_of
from tribes.accounts.forms import PasswordForm
from tribes.errors import Refused
from tribes.form_pages import refusals_on, render_form

from .access import host_view
from .backups import taking_a_backup

KINDS = {
    "before-upgrade": gettext_lazy("before an upgrade"),
    "before-restore": gettext_lazy("before a restore"),
    "manual": gettext_lazy("taken by hand"),
}


class RestoreBackupForm(PasswordForm):
    backup = forms.ChoiceField(label=gettext_lazy("Go back to"), required=False)
    file = forms.FileField(label=gettext_lazy("Or a backup that you have downloaded"), required=False)
    field_order = ["backup", "file", "password"]

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(request)
        self.listed = {path.name: path for path in backups.restorable()}
        choices = [(name, _label(path)) for name, path in self.listed.items()]
        self.fields["backup"].choices = [("", _("Choose a backup")), *choices]  # type: ignore[attr-defined]

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data
        if {"backup", "file"} <= typed.keys() and bool(typed["backup"]) == bool(typed["file"]):
            self.add_error("backup", _("Choose either a backup from the list or a file."))
        return typed

    @property
    def chosen(self) -> Path | IO[bytes]:
        return self.cleaned_data["file"] or self.listed[self.cleaned_data["backup"]]


def _label(backup: Path) -> str:
    notes = [str(words) for kind, words in KINDS.items() if backup.name.startswith(kind)]
    if backup.parent != backups.folder():
        notes.append(_("in the second folder"))
    return " · ".join([moment_words(backups.time_of(backup)), *notes])


@host_view
@sensitive_post_parameters()
def download(request: HttpRequest) -> HttpResponseBase:
    form = PasswordForm(request)
    if form.is_valid():
        with refusals_on(form), taking_a_backup():
            return FileResponse(services.hand_out_backup(account_of(request)).open("rb"), as_attachment=True)
    return render_form(request, "hosting/download.html", form)


@host_view
@sensitive_post_parameters()
def restore(request: HttpRequest) -> HttpResponse:
    form = RestoreBackupForm(request)
    if form.is_valid():
        with refusals_on(form):
            restore_and_report(request, form.chosen)
            return redirect("home")
    return render_form(request, "hosting/restore.html", form, action=address_for_a_backup(request))


def restore_and_report(request: HttpRequest, backup: Path | IO[bytes]) -> None:
    try:
        restored = services.restore(backup, while_serving=True)
    except NewerBackup as error:
        words = _("This backup comes from a newer Insurgency, so upgrade first. Nothing was changed.")
        raise Refused("not-restored", words) from error
    except BadBackup as error:
        words = _("This is not a whole backup for this kind of installation. Nothing was changed.")
        raise Refused("not-restored", words) from error
    except backups.FAILURES as error:
        words = _("The backup could not be restored: %(cause)s")
        raise Refused("not-restored", words, cause=error) from error
    if restored.moved_in:
        messages.success(request, _("The game has moved in, with every seat. Sign in as you did before."))
        return
    messages.success(request, _("The backup is restored."))
    if restored.unknown:
        # The campaigns' names are none of the host's business.
        words = _(
            "Some campaigns were not on this computer before. Their seats and passwords are those of the "
            "backup, everyone has to sign in again, and their invitations and public links are closed."
        )
        messages.warning(request, words)
