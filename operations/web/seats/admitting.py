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


def back_to_the_door(request: HttpRequest, scene: Scene) -> HttpResponse:
    """Leads back to the play screen or the table's page, since both show the same prompts."""
    return redirect(scene.viewer.url("board" if request.POST.get("back") == "board" else "table"))


@campaign_button(policy.LET_IN)
def let_in(request: HttpRequest, scene: Scene, number: int) -> HttpResponse:
    answer = admitting.turn_away if "turn_away" in request.POST else admitting.let_in
    answer(scene.viewer.own_seat, number)
    return back_to_the_door(request, scene)


@campaign_button(policy.LET_IN_AFRESH)
def let_in_afresh(request: HttpRequest, scene: Scene, number: int) -> HttpResponse:
    admitting.let_in_afresh(scene.viewer.own_seat, number)
    return back_to_the_door(request, scene)


@account_action
def take_back(request: HttpRequest, account: Account, token: str) -> HttpResponse:
    link = lockouts.link_that_replaced(account, token)
    if link is None:
        return redirect("home")
    lockouts.take_back(account, link.campaign_id)
    request.session[NEW_LINK] = True
    messages.success(request, _("You have your seat back."))
    return redirect(link.campaign)
