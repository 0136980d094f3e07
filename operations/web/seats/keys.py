"""A seat's own tokens, and its link to a Discord user."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from insurgency.host.stored import discord_token
from insurgency.web.refreshes import is_refresh
from operations.play import keys
from operations.state import policy
from operations.web.pages import sent
from tribes.access import campaign_view, refuse
from tribes.errors import Refused
from tribes.viewers import Viewer

from .forms import RevokeForm, TokenForm


def _slot(viewer: Viewer) -> str:
    return f"new_key_{viewer.own_seat.pk}_{viewer.role}"


def shown_keys(request: HttpRequest, viewer: Viewer) -> dict[str, object]:
    """A new token or code waits in the session for the next whole page, and is shown on that alone."""
    seat = viewer.own_seat
    return {
        "new_key": {} if is_refresh(request) else request.session.pop(_slot(viewer), {}),
        "tokens": keys.live_keys(keys.Kind.TOKEN).filter(seat=seat),
        "discord_user": keys.live_keys(keys.Kind.DISCORD).filter(seat=seat).first(),
        "is_linking": keys.open_codes().filter(seat=seat).exists(),
        "token_form": TokenForm(),
        "has_bot": bool(discord_token()),
    }


@campaign_view(policy.MAKE_KEYS)
@require_POST
def change_keys(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    seat, back = viewer.own_seat, viewer.url("table") + "#keys"
    try:
        if "revoke" in request.POST:
            keys.revoke_key(seat, sent(request, RevokeForm)["revoke"])
        elif "code" in request.POST:
            request.session[_slot(viewer)] = {"code": keys.make_code(seat)}
        elif "number" in request.POST:
            keys.confirm_code(seat, request.POST["number"])
        else:
            request.session[_slot(viewer)] = {"token": keys.make_token(seat, **sent(request, TokenForm))}
    except Refused as refusal:
        return refuse(request, refusal, back)
    return redirect(back)
