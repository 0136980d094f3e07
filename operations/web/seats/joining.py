"""The page behind an invitation link. Opening it changes nothing, as chat apps fetch links to preview."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from operations.play import invitations
from operations.play.invitations import REASONS, Obstacle
from operations.reading.seats import gm_accounts, present_seat
from tribes.accounts import devices
from tribes.accounts.forms import GuestForm
from tribes.accounts.guests import NEW_LINK, new_guest
from tribes.accounts.services import sign_in
from tribes.errors import Refused
from tribes.form_pages import posted
from tribes.models import Account, Invitation, Role

STATUS = {Obstacle.TAKEN: 410, Obstacle.REVOKED: 410, Obstacle.EXPIRED: 410, Obstacle.FULL: 409}


def join(request: HttpRequest, token: str) -> HttpResponse:
    account = request.user if isinstance(request.user, Account) else None
    invitation = invitations.find_invitation(token)
    if invitation is None:
        reason = _(
            "No invitation has this address. Check that you have the whole link, or ask for a new one."
        )
        return render(request, "seats/join_closed.html", {"reason": reason}, status=404)
    if obstacle := invitations.obstacle(invitation, account):
        return _turn_away(request, invitation, obstacle)
    if _seats_a_player_in_the_gms_browser(request, invitation):
        return _turn_away(request, invitation, Obstacle.GMS_BROWSER)

    returning = invitation.seat.name if invitation.helper and invitation.seat else ""
    form = None if account or returning else GuestForm(posted(request))
    refusal = ""
    if request.method == "POST" and (form is None or form.is_valid()):
        joiner = account or new_guest(form.cleaned_data["name"] if form else returning[:30])
        try:
            invitations.join(invitation, joiner)
        except Refused as refused:
            refusal = str(refused)
        else:
            if account is None:
                sign_in(request, joiner)
                request.session[NEW_LINK] = True
            # A new player is greeted by the welcome cards instead.
            if joiner.was_welcomed or invitation.role != Role.PLAYER:
                messages.success(
                    request, _("Welcome to %(campaign)s.") % {"campaign": invitation.campaign.name}
                )
            return redirect(invitation.campaign)
    present = present_seat(invitation.campaign, account) if account else None
    context = {
        "invitation": invitation,
        "form": form,
        "refusal": refusal,
        "returning": returning,
        "present": present,
    }
    return render(request, "seats/join.html", context)


def _seats_a_player_in_the_gms_browser(request: HttpRequest, invitation: Invitation) -> bool:
    """This stops a GM from signing out and joining as a player before there are secrets to ask about."""
    gm = gm_accounts(invitation.campaign)
    return invitation.role == Role.PLAYER and any(devices.is_known(request, account) for account in gm)


def _turn_away(request: HttpRequest, invitation: Invitation, obstacle: Obstacle) -> HttpResponse:
    if obstacle != Obstacle.SEATED:
        # A dead link no longer tells which campaign it was for.
        context = {"reason": REASONS[obstacle]}
        return render(request, "seats/join_closed.html", context, status=STATUS.get(obstacle, 403))
    if request.method == "POST":
        return redirect(invitation.campaign)
    is_barred = _seats_a_player_in_the_gms_browser(request, invitation)
    return render(
        request, "seats/join_seated.html", {"campaign": invitation.campaign, "is_barred": is_barred}
    )
