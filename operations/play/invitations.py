"""Links that seat whoever opens them, and who may not use them."""

import secrets
from datetime import datetime, timedelta
from enum import StrEnum
from itertools import count

from django.db.models import Max, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from operations.events.admission import SecretsPutAway
from operations.events.campaigns import SeatLinkMade
from operations.state import policy
from operations.state.game import Game, acting, play
from tribes.accounts.services import save_account
from tribes.errors import Refused
from tribes.models import Account, Campaign, Invitation, Role, Seat
from tribes.viewers import Audience

from .admitting import must_wait
from .handover import has_been_gm
from .lockouts import regain
from .seats import add_seat, announce, change_holder, leave
from .storage import require_a_free_seat

MAX_LINKS = 20
MAX_SEATS = 30
DEFAULT_LIFETIME = timedelta(days=7)
HELP_LIFETIME = timedelta(days=1)


class Obstacle(StrEnum):
    SEATED = "seated"
    TAKEN = "taken"
    REVOKED = "revoked"
    EXPIRED = "expired"
    WAS_GM = "was_gm"
    GMS_BROWSER = "gms_browser"
    WAS_PLAYER = "was_player"
    OUTDATED = "outdated"
    FULL = "full"


REASONS = {
    Obstacle.SEATED: gettext_lazy("You already sit at this table."),
    Obstacle.TAKEN: gettext_lazy("This link was for one seat, and that seat is no longer free."),
    Obstacle.REVOKED: gettext_lazy(
        "This invitation was revoked or used up. Ask whoever sent it for a new link."
    ),
    Obstacle.EXPIRED: gettext_lazy("This invitation has expired. Ask whoever sent it for a new link."),
    Obstacle.WAS_GM: gettext_lazy(
        "You have been this campaign's GM and know the Watchers' secrets, so you cannot join as a player. "
        "Ask for a spectator's link."
    ),
    Obstacle.GMS_BROWSER: gettext_lazy(
        "This campaign's GM has used this browser, so it cannot take a player's seat. "
        "Open the link on your own device."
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


def live_invitations(campaign: Campaign, helper: Seat | None = None) -> QuerySet[Invitation]:
    """A link to a seat that is held opens that side's secrets, so it is listed for its `helper` alone."""
    live = campaign.invitations.filter(revoked_at=None, expires_at__gt=timezone.now(), helper=helper)
    return live.select_related("seat").order_by("-pk")


def find_invitation(token: str) -> Invitation | None:
    usable = Invitation.objects.filter(campaign__deleted_at=None, campaign__sandbox=False)
    return usable.select_related("campaign", "seat").filter(token=token).first()


def invite(by: Seat, role: str, lifetime: timedelta = DEFAULT_LIFETIME) -> Invitation:
    """Make a link that any number of people can use until it expires."""
    with acting(by, policy.INVITE) as game:
        if role not in (Role.PLAYER, Role.SPECTATOR):
            raise Refused("role-not-invitable", _("Only players and spectators can be invited to new seats."))
        # A seat has at most one link, so only the other links need a limit.
        if live_invitations(game.campaign).filter(seat=None).count() >= MAX_LINKS:
            words = _("A campaign can have %(limit)d open links at most. Revoke one first.")
            raise Refused("too-many-links", words, limit=MAX_LINKS)
        return _issue(Invitation(campaign=game.campaign, role=role, has_archive=by.has_archive), lifetime)


def invite_to_seat(by: Seat, number: int) -> Invitation:
    with acting(by, policy.INVITE) as game:
        seat = game.campaign.seats.get(number=number)
        if seat.role == Role.GM and _is_free(seat) and not by.has_archive:
            raise Refused("gm-seat", _("Only whoever imported the campaign can hand out the GM's seat."))
        return link_to_seat(seat, by.has_archive)


def link_to_seat(seat: Seat, has_archive: bool = True) -> Invitation:
    """Make a link that gives one unclaimed seat to its first user. It replaces any earlier link.

    `has_archive` says whether its maker is the one who imported the campaign.
    """
    with play(seat.campaign_id) as game:
        if not _is_free(game.campaign.seats.get(pk=seat.pk)):
            raise Refused("seat-taken", _("That seat is no longer free."))
        return _issue(Invitation(campaign=game.campaign, role=seat.role, seat=seat, has_archive=has_archive))


def help_back_in(by: Seat, number: int) -> Invitation:
    """Make a link for someone who is locked out. It opens this seat, and nothing else of theirs."""
    with acting(by, policy.HELP_BACK_IN) as game:
        seat = game.seat_rows().filter(number=number).first()
        if seat is None or not policy.may_help(by, seat, game.seats):
            raise Refused("no-teammate", _("Only a teammate can make a link to that seat."))
        if earlier := live_invitations(game.campaign, by).filter(seat=seat).first():
            return earlier
        game.record(SeatLinkMade(by.name, seat.name))
        return _issue(Invitation(campaign=game.campaign, role=seat.role, seat=seat, helper=by), HELP_LIFETIME)


def withdraw_help(by: Seat, number: int) -> None:
    """The link's maker may withdraw it, and so may the seat's holder, who is evidently not locked out."""
    with acting(by, policy.HELP_BACK_IN) as game:
        links = game.campaign.invitations.filter(seat__number=number, revoked_at=None).exclude(helper=None)
        if links.filter(Q(helper=by) | Q(seat=by)).update(revoked_at=timezone.now()):
            game.touch(Audience.ALL)


def _issue(link: Invitation, lifetime: timedelta = DEFAULT_LIFETIME) -> Invitation:
    """Save a new link. One that leads to a seat replaces the seat's earlier link."""
    now = timezone.now()
    if link.seat:
        link.seat.invitations.filter(revoked_at=None).update(revoked_at=now)
    link.token, link.created_at, link.expires_at = secrets.token_urlsafe(18), now, now + lifetime
    link.save()
    return link


def revoke(by: Seat, token: str) -> None:
    with acting(by, policy.INVITE) as game:
        game.campaign.invitations.filter(token=token, revoked_at=None).update(revoked_at=timezone.now())


def _is_free(seat: Seat) -> bool:
    return seat.account_id is None and seat.left_at is None


def _help_has_lapsed(invitation: Invitation) -> bool:
    """A helper's link lapses if its maker leaves, or the seat changes sides or gains a teammate."""
    helper, seat = invitation.helper, invitation.seat
    if helper is None or seat is None:
        return False
    seats = list(invitation.campaign.seats.filter(left_at=None))
    return seat.role != invitation.role or not policy.may_help(helper, seat, seats)


def _may_change_seats(seat: Seat, invitation: Invitation) -> bool:
    """A spectator may move up, and a guest who rejoined under another name may return to their old seat."""
    if invitation.helper is None:
        return (
            seat.role == Role.SPECTATOR
            and invitation.role != Role.SPECTATOR
            and not (seat.waiting and invitation.seat is None)
        )
    if seat == invitation.seat or seat.manages:
        return False
    is_guest = bool(seat.account and seat.account.guest_name)
    return seat.role == Role.SPECTATOR or (seat.role == invitation.role and is_guest)


def _has_been_gm(campaign: Campaign, account: Account | None, held: list[Seat]) -> bool:
    """A seat shows only its present role, so the log is asked too."""
    return any(seat.role == Role.GM for seat in held) or bool(
        account and has_been_gm(campaign, account, held)
    )


def obstacle(invitation: Invitation, account: Account | None) -> Obstacle | None:
    """Return what keeps this account from using the link. None stands for a newcomer with no account."""
    seats = invitation.campaign.seats
    held = list(seats.filter(account=account)) if account else []
    present = next((seat for seat in held if seat.left_at is None), None)
    adds_a_seat = invitation.seat is None and present is None
    found = {
        Obstacle.SEATED: present is not None and not _may_change_seats(present, invitation),
        Obstacle.TAKEN: bool(invitation.seat and not (invitation.helper or _is_free(invitation.seat))),
        Obstacle.REVOKED: invitation.revoked_at is not None or _help_has_lapsed(invitation),
        Obstacle.EXPIRED: invitation.expires_at <= timezone.now(),
        Obstacle.WAS_GM: invitation.role == Role.PLAYER and _has_been_gm(invitation.campaign, account, held),
        Obstacle.WAS_PLAYER: invitation.role == Role.GM and any(seat.role == Role.PLAYER for seat in held),
        Obstacle.OUTDATED: any(seat.left_at and seat.left_at >= invitation.created_at for seat in held),
        Obstacle.FULL: adds_a_seat and seats.filter(left_at=None).count() >= MAX_SEATS,
    }
    return next((kind for kind, applies in found.items() if applies), None)


def join(invitation: Invitation, account: Account) -> Seat:
    """Seat the account. An unsaved account is created together with its seat, or not at all."""
    with play(invitation.campaign_id, str(account)) as game:
        link = find_invitation(invitation.token)
        if link is None:
            raise Refused(Obstacle.REVOKED, REASONS[Obstacle.REVOKED])
        if found := obstacle(link, account if account.pk else None):
            raise Refused(found, REASONS[found])
        return seat_account(game, account, link.role, link)


def seat_account(game: Game, account: Account, role: str, link: Invitation | None = None) -> Seat:
    seat = link.seat if link else None
    regains = seat is not None and seat.account_id is not None
    # A seat takes an account's name, so that nobody can sit at the table under another's.
    name = seat.name if seat and regains and account.guest_name else _name_at(game, account, seat)
    if not account.pk:
        save_account(account)
    elif other := game.seat_rows().filter(account=account).first():
        leave(other)
    else:
        require_a_free_seat(account)
    if link and seat and regains:
        if account.guest_name and not account.seats.filter(left_at=None).exists():
            account.guest_name = name[:30]
            account.save(update_fields=["guest_name"])
        regain(game, link, seat, account, name)
        return seat
    waits = role == Role.PLAYER and must_wait(game, name, _knows_until(game, account, link), seat)
    role = Role.SPECTATOR if waits else role
    if seat is None:
        return add_seat(game.campaign, account, role, name, waiting=waits)
    seat.role, seat.waiting = role, waits
    change_holder(seat, account, name)
    announce(game, seat, "joined")
    return seat


def _knows_until(game: Game, account: Account, link: Invitation | None) -> datetime | None:
    """Return the time up to which this account knows the Resistance's secrets anyway.

    An importer has read the archive, and a player who returns to an empty side knows what they left.
    """
    known = [game.campaign.imported_at] if link and link.has_archive else []
    if not game.has_seated_players:
        played = game.campaign.seats.filter(account=account, role=Role.PLAYER)
        left_at = played.aggregate(until=Max("left_at"))["until"]
        # A former player knows the secrets up to when they left, unless any were put away since. A hand-back
        # may then have brought back secrets that they never saw.
        if left_at and not game.events().filter(kind=SecretsPutAway.kind, at__gte=left_at).exists():
            known.append(left_at)
    return max(filter(None, known), default=None)


def _name_at(game: Game, account: Account, own: Seat | None) -> str:
    others = (seat for seat in game.seats if seat != own and seat.account_id not in (None, account.pk))
    taken = {seat.name.casefold() for seat in others}
    if not account.pk and str(account).casefold() in taken:
        words = _(
            "%(name)s sits at this table already. If that is you, ask a teammate for a link to your seat."
        )
        raise Refused("name-taken", words, name=str(account))
    names = (f"{account} ({number})" if number > 1 else str(account) for number in count(1))
    return next(name for name in names if name.casefold() not in taken)
