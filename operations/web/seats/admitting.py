"""The views that let a newcomer in, and that take a seat back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from operations.play import admitting, lockouts
from operations.state import policy
from tribes.access import account_action, campaign_view
from tribes.accounts.guests import NEW_LINK
from tribes.models import Account
from tribes.viewers import Viewer


def back_to_the_door(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Leads back to the play screen or the table's page, since both show the same prompts."""
    return redirect(viewer.url("board" if request.POST.get("back") == "board" else "table"))


@campaign_view(policy.LET_IN)
@require_POST
def let_in(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    answer = admitting.turn_away if "turn_away" in request.POST else admitting.let_in
    answer(viewer.own_seat, number)
    return back_to_the_door(request, viewer)


@campaign_view(policy.LET_IN_AFRESH)
@require_POST
def let_in_afresh(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    admitting.let_in_afresh(viewer.own_seat, number)
    return back_to_the_door(request, viewer)


@account_action
def take_back(request: HttpRequest, account: Account, token: str) -> HttpResponse:
    link = account.replacing_links.filter(token=token).first()
    if link is None:
        return redirect("home")
    lockouts.take_back(account, link.campaign_id)
    request.session[NEW_LINK] = True
    messages.success(request, _("You have your seat back."))
    return redirect(link.campaign)
