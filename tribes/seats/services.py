"""Seats are taken and given up here, always under the campaign's lock and with word to the log."""

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from ..errors import Refused
from ..models import Account, Campaign, Role, Seat
from ..signals import seat_changed


def lock(campaign_id: int) -> Campaign:
    return Campaign.objects.select_for_update().get(pk=campaign_id)


def lock_seat(seat: Seat) -> Seat:
    """The seat as it is once its campaign is locked, since another request may have got there first."""
    campaign = lock(seat.campaign_id)
    return campaign.seats.get(pk=seat.pk)


def announce(seat: Seat, change: str, actor: str) -> None:
    seat_changed.send(Seat, seat=seat, change=change, actor=actor)


@transaction.atomic
def add_seat(
    campaign: Campaign, account: Account | None, role: str, name: str = "", organiser: bool = False
) -> Seat:
    """Seat an account, or with None set out a seat to be claimed. Only the former is announced."""
    lock(campaign.pk)
    seat = Seat.objects.create(
        campaign=campaign,
        number=(campaign.seats.aggregate(last=Max("number"))["last"] or 0) + 1,
        account=account,
        name=name or (account.username if account else ""),
        role=role,
        organiser=organiser,
    )
    if account:
        announce(seat, "joined", seat.name)
    return seat


def why_bound(seat: Seat) -> str:
    """Why this seat cannot be given up; blank if it can."""
    if seat.campaign.sandbox:
        return _("The seats of a demo campaign stay as they are.")
    if seat.role == Role.GM:
        return _("The GM cannot leave the table without handing the seat over.")
    others = seat.campaign.seats.filter(left_at=None, account__isnull=False).exclude(pk=seat.pk)
    if seat.organiser and seat.account_id and not others.filter(Q(organiser=True) | Q(role=Role.GM)).exists():
        return _("The only organiser cannot leave, as nobody would be left to run the table.")
    return ""


@transaction.atomic
def leave(seat: Seat) -> None:
    seat = lock_seat(seat)
    _vacate(seat, "left", seat.name)


@transaction.atomic
def remove(seat: Seat, by: Seat, revoke_links: bool = False) -> None:
    """With `revoke_links`, also close the links by which they could return under another name."""
    if seat.pk == by.pk:
        raise Refused(_("You cannot remove yourself."))
    seat = lock_seat(seat)
    if seat.role == Role.GM:
        raise Refused(_("The GM's seat cannot be removed."))
    if not seat.campaign.seats.filter(pk=by.pk, left_at=None).exists():
        raise Refused(_("You no longer sit at this table."))
    _vacate(seat, "removed", by.name)
    if revoke_links:
        seat.campaign.invitations.filter(revoked_at=None).update(revoked_at=timezone.now())


def _vacate(seat: Seat, change: str, actor: str) -> None:
    if seat.left_at:
        return
    if reason := why_bound(seat):
        raise Refused(reason)
    seat.left_at = timezone.now()
    seat.ready = False
    seat.save(update_fields=["left_at", "ready"])
    seat.invitations.filter(revoked_at=None).update(revoked_at=seat.left_at)
    announce(seat, change, actor)
