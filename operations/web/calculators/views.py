from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from insurgency.rules import Refusal
from operations.features.missions.forms import ActionForm, Data, Fields
from operations.features.missions.words.refusals import refusal_words

from .kinds import KINDS


@login_required
@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "kits/index.html", {"kinds": KINDS})


@login_required
@require_safe
def calculator(request: HttpRequest, name: str) -> HttpResponse:
    kind = KINDS[name]
    form, working = _form(request.GET, kind.ask()), None
    try:
        working = kind.work_out(dict(form.cleaned_data)) if form.is_valid() else None
    except Refusal as refusal:
        form.blame(refusal, refusal_words(refusal, {}))
    context = {"kinds": KINDS, "name": name, "kind": kind, "form": form, "preview": working}
    return render(request, "kits/calculator.html", context, status=200 if working else 422)


def _form(query: QueryDict, fields: Fields) -> ActionForm:
    """A field that is left out has its neutral value."""
    sent: Data = {name: field.initial for name, field in fields.items() if field.initial is not None}
    for name, value in query.dict().items():
        # Django would take any word but "false" for a tick.
        if isinstance(fields.get(name), forms.BooleanField):
            sent[name] = str(value).lower() not in ("", "off", "0", "false", "no")
        elif value != "":
            sent[name] = value
    return ActionForm(sent, fields)
