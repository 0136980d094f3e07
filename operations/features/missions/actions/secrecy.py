"""The GM asks for a secret roll with a button, or with a word in the roll's label."""

import re

from django import forms
from django.utils.translation import gettext_lazy as _

from insurgency.rules import Refusal
from operations.features.missions.forms import ActionForm, Fields
from operations.features.missions.step import Step
from operations.state import policy

from .base import Actor

_WORD = r"\W*\b(?:in )?(?:secret|secretly|geheim|verdeckt)\b\W*"


def secrecy(actor: Actor) -> Fields:
    """A second button sets this field, so that secrecy cannot be left on or off by mistake."""
    field = forms.BooleanField(label=_("In secret"), required=False, initial=False, widget=forms.HiddenInput)
    return {"secret": field} if policy.READ_GM_SECRETS(actor.viewer) else {}


def is_secrecy(text: str) -> bool:
    return bool(re.fullmatch(_WORD, text, re.I))


def purpose_of(step: Step, actor: Actor, form: ActionForm, label: str = "") -> tuple[str, str]:
    """Return what the roll is for, and whose secret it is. In doubt, the GM's roll is secret.

    `label` is the text that was typed with the dice.
    """
    gm, texts = policy.READ_GM_SECRETS(actor.viewer), [form.cleaned_data["text"], label]
    if any(re.match(rf"{_WORD}(?:[0-9]|[dwt][0-9%])", text, re.I) for text in texts):
        raise Refusal("secret-comes-last")
    hinted = gm and any(re.search(f"^{_WORD}|{_WORD}$", text, re.I) for text in texts)
    secret = form.in_secret or hinted or any(map(is_secrecy, texts))
    if secret and "secret" not in form.fields:
        raise Refusal("open-roll")
    return next((text for text in texts if text and not is_secrecy(text)), ""), step.screen * secret
