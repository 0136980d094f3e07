"""The two ends of a move: its part of the host's page, and the upload behind the new server's first link."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from insurgency.host.address import site_url
from insurgency.host.stored import stored
from insurgency.web.too_large import address_for_a_backup
from operations.features.safekeeping import moving
from tribes.accounts.views import behind_the_first_link
from tribes.form_pages import posted, refusals_on, render_form

from .reach import OriginField
from .restoring import restore_and_report


class MoveForm(forms.Form):
    # Only the origin is kept, because players must never see the rest of a first link.
    new_address = OriginField(
        label=gettext_lazy("The new server's address"),
        max_length=300,
        assume_scheme="https",
        help_text=gettext_lazy("Paste it, or the first link from that server's log. Players are sent there."),
    )

    def __init__(self, request: HttpRequest, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.own_addresses = site_url(), f"{request.scheme}://{request.get_host()}"

    def clean_new_address(self) -> str:
        if (origin := str(self.cleaned_data["new_address"])) in self.own_addresses:
            raise forms.ValidationError(_("That is this server's own address."))
        return origin


def context(request: HttpRequest) -> dict[str, Any]:
    return {"moved_to": stored().moved_to, "form": MoveForm(request)}


def change(request: HttpRequest) -> str | forms.Form:
    if "take_back" in request.POST:
        moving.take_back()
        return _("The game is played here again, from where it stopped.")
    form = MoveForm(request, request.POST)
    if not form.is_valid():
        return form
    moving.depart(form.cleaned_data["new_address"])
    return ""


class MoveInForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("The backup that you have downloaded"))


@behind_the_first_link
def move_in(request: HttpRequest, token: str) -> HttpResponse:
    """Whoever has the first link may become the host, and so may also upload a backup with its host."""
    form = MoveInForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form, "file"):
            restore_and_report(request, form.cleaned_data["file"])
            return redirect("login")
    return render_form(
        request, "hosting/move_in.html", form, token=token, action=address_for_a_backup(request)
    )
