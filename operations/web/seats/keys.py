"""A seat's own tokens, and its link to a Discord user."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from insurgency.host.stored import discord_token
from insurgency.web.refreshes import is_refresh
from operations.play import keys
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button, sent
from tribes.models import Seat

from .forms import RevokeForm, TokenForm


def _slot(seat: Seat) -> str:
    return f"new_key_{seat.pk}_{seat.role}"


def shown_keys(request: HttpRequest, seat: Seat) -> dict[str, object]:
    """A new token or code waits in the session for the next whole page, and is shown on that alone."""
    return {
        "new_key": {} if is_refresh(request) else request.session.pop(_slot(seat), {}),
        "tokens": keys.keys_of(seat, keys.Kind.TOKEN),
        "discord_user": keys.keys_of(seat, keys.Kind.DISCORD).first(),
        "is_linking": keys.has_open_code(seat),
        "token_form": TokenForm(),
        "has_bot": bool(discord_token()),
    }


@campaign_button(policy.MAKE_KEYS, back="table")
def change_keys(request: HttpRequest, scene: Scene) -> HttpResponse:
    seat = scene.viewer.own_seat
    if "revoke" in request.POST:
        keys.revoke_key(seat, sent(request, RevokeForm)["revoke"])
    elif "code" in request.POST:
        request.session[_slot(seat)] = {"code": keys.make_code(seat)}
    elif "number" in request.POST:
        keys.confirm_code(seat, request.POST["number"])
    else:
        request.session[_slot(seat)] = {"token": keys.make_token(seat, **sent(request, TokenForm))}
    return redirect(scene.viewer.url("table") + "#keys")
