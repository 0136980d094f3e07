"""The GM's rolls behind the screen, asked for by a button or by a word in the roll's label."""

import re

from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.rules import Refusal
from operations.features.missions.forms import ActionForm, Fields
from operations.features.missions.step import Step
from tribes.models import Role

from .base import Actor

_WORD = r"\W*\b(?:in )?(?:secret|secretly|geheim|verdeckt)\b\W*"


def secrecy(actor: Actor) -> Fields:
    """The page sets it by a second button, so that it cannot be left on or off by mistake."""
    field = forms.BooleanField(label=_("In secret"), required=False, initial=False, widget=forms.HiddenInput)
    return {"secret": field} if actor.seat.role == Role.GM else {}


def is_secrecy(text: str) -> bool:
    return bool(re.fullmatch(_WORD, text, re.I))


def purpose_of(step: Step, actor: Actor, form: ActionForm, text: str) -> tuple[str, str]:
    """The roll's label, and whose secret it is, if anyone's. In doubt the GM's roll is secret."""
    gm, bare = actor.seat.role == Role.GM, is_secrecy(text)
    if not (form.in_secret or bare or (gm and re.search(f"^{_WORD}|{_WORD}$", text, re.I))):
        return text, ""
    if not gm or "secret" not in form.fields:
        raise Refusal("open-roll")
    return "" if bare else text, step.screen
