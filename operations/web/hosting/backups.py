"""The backups' part of the host's page, with the second folder."""

import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from insurgency.host import backups, second_folder
from insurgency.host.stored import store, stored
from insurgency.trouble import trouble_behind
from tribes.errors import Refused
from tribes.form_pages import refusals_on

logger = logging.getLogger(__name__)


class FolderForm(forms.Form):
    folder = forms.CharField(
        label=gettext_lazy("Folder"),
        max_length=1000,
        widget=forms.TextInput({"autocapitalize": "none", "spellcheck": "false"}),
        help_text=gettext_lazy(
            "In Windows, right-click the folder, choose “Copy as path” and paste it here."
        ),
    )

    def clean_folder(self) -> Path:
        # Windows' "Copy as path" puts the path in quotation marks.
        folder = Path(os.path.expandvars(self.cleaned_data["folder"].strip("\"'“”„")))
        if folder.parts[:1] == ("~",):
            folder = folder.expanduser()
        if not second_folder.is_there(folder):
            raise forms.ValidationError(_("The computer that runs Insurgency has no such folder."))
        if folder.resolve().is_relative_to(settings.DATA_DIR):
            raise forms.ValidationError(_("That is inside the game's own data folder. Choose another place."))
        return folder


def context(request: HttpRequest) -> dict[str, Any]:
    newest, folder = backups.newest(), second_folder.chosen()
    return {
        "newest": newest and backups.time_of(newest),
        "folder": folder,
        "is_behind": backups.second_folder_is_behind(),
        "suggestions": second_folder.suggestions(),
        "form": FolderForm(initial={"folder": stored().second_folder}),
    }


@contextmanager
def taking_a_backup() -> Iterator[None]:
    """Turns a backup's failure into a refusal that names the cause."""
    try:
        yield
    except backups.FAILURES as error:
        logger.error("The backup failed: %s", error)
        if trouble := trouble_behind(error):
            raise Refused("no-backup", trouble.label) from error
        raise Refused("no-backup", _("No backup could be taken: %(cause)s"), cause=error) from error


def _back_up(folder: Path | None) -> None:
    with taking_a_backup():
        backups.back_up_if_changed()
    try:
        backups.copy_newest_to(folder)
    except OSError as error:
        words = _("Nothing can be saved in that folder. Its drive may be full, unplugged or read-only.")
        raise Refused("folder-unusable", words) from error


def save_folder(request: HttpRequest) -> str | forms.Form:
    if "off" in request.POST:
        store(second_folder="")
        return _("No more backups are copied. Those in the folder stay.")
    form = FolderForm(request.POST)
    if form.is_valid():
        with refusals_on(form, "folder"):
            _back_up(form.cleaned_data["folder"])
            store(second_folder=str(form.cleaned_data["folder"]))
            return _("The newest backup is in that folder now, and later ones will follow.")
    return form


def test(request: HttpRequest) -> str:
    _back_up(second_folder.chosen())
    return _("Everything played so far is backed up.")
