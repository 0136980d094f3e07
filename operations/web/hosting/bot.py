import re
from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from insurgency.host.stored import discord_token, store
from operations.features.by_post.notices.addresses import bot_invitation
from operations.features.by_post.notices.bot_account import is_connected, name_of_bot
from tribes.form_pages import refusals_on

from .access import host_view


class BotTokenForm(forms.Form):
    token = forms.CharField(
        label=gettext_lazy("The bot's token"),
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )

    def clean_token(self) -> str:
        token: str = self.cleaned_data["token"].strip("\"'").removeprefix("Bot ")
        if not re.fullmatch(r"[\w=-]+\.[\w-]+\.[\w-]+", token, re.ASCII):
            raise forms.ValidationError(
                _("This is not a bot's token, which has two dots in it. Copy it from the page “Bot”.")
            )
        return token


def context(request: HttpRequest) -> dict[str, Any]:
    return {
        "fixed": bool(settings.DISCORD_TOKEN),
        "is_on": bool(discord_token()),
        "is_connected": is_connected(),
        "invitation": bot_invitation(),
        "form": BotTokenForm(),
    }


@host_view
def state(request: HttpRequest) -> HttpResponse:
    return render(request, "hosting/bot_state.html", {"part": context(request)})


def _try(token: str) -> str:
    return _("Discord accepts the token of %(name)s.") % {"name": name_of_bot(token)}


def save(request: HttpRequest) -> str | forms.Form:
    if settings.DISCORD_TOKEN:
        return ""
    if "off" in request.POST:
        store(discord_token="")
        return _("The bot is switched off, and its token is forgotten.")
    form = BotTokenForm(request.POST)
    if form.is_valid():
        with refusals_on(form, "token"):
            accepted = _try(form.cleaned_data["token"])
            store(discord_token=form.cleaned_data["token"])
            return accepted
    return form


def test(request: HttpRequest) -> str:
    return _try(discord_token()) if discord_token() else ""
