"""Links that seat whoever opens them, and who may not use them."""

import secrets
from datetime import timedelta
from enum import StrEnum

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from operations.state import policy
from operations.state.game import Game, acting, play
from tribes.accounts.services import save_account
from tribes.errors import Refused
from tribes.models import Account, Campaign, Invitation, Role, Seat

from .handover import has_been_gm
from .seats import add_seat, announce, leave

MAX_LINKS = 20
MAX_SEATS = 30
DEFAULT_LIFETIME = timedelta(days=7)


class Obstacle(StrEnum):
    SEATED = "seated"
    TAKEN = "taken"
    REVOKED = "revoked"
    EXPIRED = "expired"
    WAS_GM = "was_gm"
    WAS_PLAYER = "was_player"
    OUTDATED = "outdated"
    FULL = "full"


REASONS = {
    Obstacle.SEATED: gettext_lazy("You already sit at this table."),
    Obstacle.TAKEN: gettext_lazy("This link was for one seat, and that seat is no longer free."),
    Obstacle.REVOKED: gettext_lazy("This invitation was revoked. Ask whoever sent it for a new link."),
    Obstacle.EXPIRED: gettext_lazy("This invitation has expired. Ask whoever sent it for a new link."),
    Obstacle.WAS_GM: gettext_lazy(
        "You have been this campaign's GM and know the Watchers' secrets, so you cannot join as a player. "
        "Ask for a spectator's link."
    ),
    Obstacle.WAS_PLAYER: gettext_lazy(
        "You have played in this campaign and know the Resistance's plans, so you cannot join as its GM."
    ),
    Obstacle.OUTDATED: gettext_lazy(
        "This link was made before you left the table. Ask for a new one if you want to come back."
    ),
    Obstacle.FULL: gettext_lazy("This table is full. Someone has to leave before you can join."),
}


def invitation_path(invitation: Invitation) -> str:
    return reverse("join", args=[invitation.token])


def live_invitations(campaign: Campaign) -> QuerySet[Invitation]:
    live = campaign.invitations.filter(revoked_at=None, expires_at__gt=timezone.now())
    return live.select_related("seat").order_by("-pk")


def find_invitation(token: str) -> Invitation | None:
    usable = Invitation.objects.filter(campaign__deleted_at=None, campaign__sandbox=False)
    return usable.select_related("campaign", "seat").filter(token=token).first()


def invite(by: Seat, role: str, lifetime: timedelta = DEFAULT_LIFETIME) -> Invitation:
    """A link that any number of people can use until it expires."""
    with acting(by, policy.INVITE) as game:
        if role not in (Role.PLAYER, Role.SPECTATOR):
            raise Refused("role-not-invitable", _("Only players and spectators can be invited to new seats."))
        return _issue(game.campaign, role, lifetime, None)


def invite_to_seat(by: Seat, number: int) -> Invitation:
    with acting(by, policy.INVITE) as game:
        return link_to_seat(game.campaign.seats.get(number=number))


def link_to_seat(seat: Seat) -> Invitation:
    """A link that hands one unclaimed seat to the first who uses it. It replaces any earlier one."""
    with play(seat.campaign_id) as game:
        if not _is_free(game.campaign.seats.get(pk=seat.pk)):
            raise Refused("seat-taken", _("That seat is no longer free."))
        seat.invitations.filter(revoked_at=None).update(revoked_at=timezone.now())
        return _issue(game.campaign, seat.role, DEFAULT_LIFETIME, seat)


def _issue(campaign: Campaign, role: str, lifetime: timedelta, seat: Seat | None) -> Invitation:
    # A seat has one link at most, so those need no limit of their own.
    if seat is None and live_invitations(campaign).filter(seat=None).count() >= MAX_LINKS:
        raise Refused(
            "too-many-links",
            _("A campaign can have %(limit)d open links at most. Revoke one first."),
            limit=MAX_LINKS,
        )
    now = timezone.now()
    return campaign.invitations.create(
        token=secrets.token_urlsafe(18), role=role, seat=seat, created_at=now, expires_at=now + lifetime
    )


def revoke(by: Seat, token: str) -> None:
    with acting(by, policy.INVITE) as game:
        game.campaign.invitations.filter(token=token, revoked_at=None).update(revoked_at=timezone.now())


def _is_free(seat: Seat) -> bool:
    return seat.account_id is None and seat.left_at is None


def _moves_up(seat: Seat, invitation: Invitation) -> bool:
    return seat.role == Role.SPECTATOR and invitation.role != Role.SPECTATOR


def _has_been_gm(campaign: Campaign, account: Account | None, held: list[Seat]) -> bool:
    """A seat shows only its present role, so the log is asked too."""
    return any(seat.role == Role.GM for seat in held) or bool(
        account and has_been_gm(campaign, account, held)
    )


def obstacle(invitation: Invitation, account: Account | None) -> Obstacle | None:
    """What keeps this account, or with None a newcomer, from using the link."""
    seats = invitation.campaign.seats
    held = list(seats.filter(account=account)) if account else []
    present = next((seat for seat in held if seat.left_at is None), None)
    adds_a_seat = invitation.seat is None and present is None
    found = {
        Obstacle.SEATED: present is not None and not _moves_up(present, invitation),
        Obstacle.TAKEN: invitation.seat is not None and not _is_free(invitation.seat),
        Obstacle.REVOKED: invitation.revoked_at is not None,
        Obstacle.EXPIRED: invitation.expires_at <= timezone.now(),
        Obstacle.WAS_GM: invitation.role == Role.PLAYER and _has_been_gm(invitation.campaign, account, held),
        Obstacle.WAS_PLAYER: invitation.role == Role.GM and any(seat.role == Role.PLAYER for seat in held),
        Obstacle.OUTDATED: any(seat.left_at and seat.left_at >= invitation.created_at for seat in held),
        Obstacle.FULL: adds_a_seat and seats.filter(left_at=None).count() >= MAX_SEATS,
    }
    return next((kind for kind, applies in found.items() if applies), None)


def join(invitation: Invitation, account: Account) -> Seat:
    """Seat the account. One that is not saved yet is created with its seat or not at all."""
    with play(invitation.campaign_id, account.username) as game:
        link = find_invitation(invitation.token)
        if link is None:
            raise Refused(Obstacle.REVOKED, REASONS[Obstacle.REVOKED])
        if found := obstacle(link, account if account.pk else None):
            raise Refused(found, REASONS[found])
        if not account.pk:
            save_account(account)
        elif watching := game.seat_rows().filter(account=account).first():
            leave(watching)
        if link.seat is None:
            return add_seat(game.campaign, account, link.role)
        return _claim(game, link.seat, account)


def _claim(game: Game, seat: Seat, account: Account) -> Seat:
    # The seat takes its holder's name, so that nobody can sit at the table under another's.
    seat.account, seat.name, seat.joined_at = account, account.username, timezone.now()
    seat.save(update_fields=["account", "name", "joined_at"])
    seat.invitations.filter(revoked_at=None).update(revoked_at=seat.joined_at)
    announce(game, seat, "joined")
    return seat
