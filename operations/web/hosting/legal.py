"""The legal notice: its part of the host's page, and the page on which anyone can read it."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe

from insurgency.host.stored import store, stored
from insurgency.web.forms import ProseField

MAX_NOTICE = 50_000


class NoticeForm(forms.Form):
    notice = ProseField(
        label=gettext_lazy("Text of the notice"),
        required=False,
        max_length=MAX_NOTICE,
        widget=forms.Textarea({"rows": 6}),
        help_text=gettext_lazy("It is shown as plain text. Leave it empty to show no notice."),
    )


def context(request: HttpRequest) -> dict[str, Any]:
    return {"form": NoticeForm(initial={"notice": stored().legal_notice})}


def save(request: HttpRequest) -> str | forms.Form:
    form = NoticeForm(request.POST)
    if not form.is_valid():
        return form
    store(legal_notice=(notice := form.cleaned_data["notice"]))
    return _("The foot of every page leads to the notice.") if notice else _("No legal notice is shown.")


@require_safe
def notice(request: HttpRequest) -> HttpResponse:
    return render(request, "hosting/notice.html", {"notice": stored().legal_notice})
