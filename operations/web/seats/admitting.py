"""The views that let a newcomer in, and that take a seat back."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from operations.play import admitting, lockouts
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button
from tribes.access import account_action
from tribes.accounts.guests import NEW_LINK
from tribes.models import Account


@campaign_button(policy.LET_IN, back="table")
def let_in(request: HttpRequest, scene: Scene, number: int) -> None:
    answer = admitting.turn_away if "turn_away" in request.POST else admitting.let_in
    answer(scene.viewer.own_seat, number)


@campaign_button(policy.LET_IN_AFRESH, back="table")
def let_in_afresh(request: HttpRequest, scene: Scene, number: int) -> None:
    admitting.let_in_afresh(scene.viewer.own_seat, number)


@account_action
def take_back(request: HttpRequest, account: Account, token: str) -> HttpResponse:
    link = lockouts.link_that_replaced(account, token)
    if link is None:
        return redirect("home")
    lockouts.take_back(account, link.campaign_id)
    request.session[NEW_LINK] = True
    messages.success(request, _("You have your seat back."))
    return redirect(link.campaign)
