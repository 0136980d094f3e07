"""The host's page. Each card is drawn by `hosting/KEY.html` from what its `context` returns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from django_stubs_ext import StrOrPromise

from tribes.errors import Refused

from . import backups, bot, gms, legal, mail, moving, power, reach, storage
from .access import host_view


@dataclass(frozen=True)
class Card:
    key: str
    title: StrOrPromise
    context: Callable[[HttpRequest], dict[str, Any]]
    help_section: str


CARDS: list[Card] = [
    Card("reach", _("Who will play?"), reach.context, "host#let-your-friends-in"),
    Card("mail", _("Mail"), mail.context, "host#set-up-mail-and-discord"),
    Card("bot", _("Discord bot"), bot.context, "host#set-up-mail-and-discord"),
    Card("backups", _("Backups"), backups.context, "host#keep-backups"),
    Card("storage", _("Storage"), storage.context, "server#the-data-folder"),
    Card("power", _("Starting and stopping"), power.context, "host#stop-and-upgrade"),
    Card("gms", _("Other GMs"), gms.context, "host#host-other-groups"),
    Card("legal", _("Legal notice"), legal.context, "host#host-other-groups"),
    Card("move", _("Move to another server"), moving.context, "host#move-to-a-server"),
]


def _draw(request: HttpRequest, refused: dict[str, Form]) -> HttpResponse:
    parts = [(part, part.context(request)) for part in CARDS]
    for part, context in parts:
        if part.key in refused:
            context["form"] = refused[part.key]
    return render(request, "hosting/page.html", {"parts": parts}, status=422 if refused else 200)


@host_view
def page(request: HttpRequest) -> HttpResponse:
    return _draw(request, {})


def form_of(key: str, act: Callable[[HttpRequest], str | Form | HttpResponse]) -> Callable[..., HttpResponse]:
    """Makes the view for a card's form.

    `act` returns the words that report its success, if any, or the form to show again with its mistakes.
    Those words, or a refusal's, are shown inside the card, since the top of the page may be out of sight.
    """

    @host_view
    @sensitive_post_parameters()
    def view(request: HttpRequest) -> HttpResponse:
        try:
            result, level = act(request) if request.method == "POST" else "", messages.SUCCESS
        except Refused as refusal:
            result, level = str(refusal), messages.ERROR
        if isinstance(result, HttpResponse):
            return result
        if isinstance(result, Form):
            return _draw(request, {key: result})
        messages.add_message(request, level, result, key)
        query = {"back": back} if (back := reach.way_back(request)) else None
        return redirect(reverse("host", query=query, fragment=key))

    return view
