"""What deleting an account would do to its campaigns, and who could be the next host."""

from dataclasses import dataclass
from typing import Literal

from django.db.models import QuerySet

from tribes.accounts.gms import other_gms
from tribes.models import Account, Role, Seat


@dataclass(frozen=True)
class Parting:
    """A parting says what becomes of a campaign when the holder of this seat deletes their account."""

    seat: Seat
    outcome: Literal["goes-on", "passes-on", "deleted"]
    heir: Seat | None = None


def parting(seat: Seat) -> Parting:
    held = seat.campaign.seats.filter(left_at=None, account__isnull=False)
    others = list(held.exclude(account=seat.account_id).order_by("joined_at"))
    if not others and (seat.manages or seat.campaign.sandbox):
        return Parting(seat, "deleted")
    if not seat.manages or any(other.manages for other in others):
        return Parting(seat, "goes-on")
    return Parting(seat, "passes-on", min(others, key=lambda other: other.role != Role.PLAYER))


def partings(account: Account) -> list[Parting]:
    seats = account.seats_at_tables().select_related("campaign")
    return [parting(seat) for seat in seats.order_by("campaign_id")]


def possible_hosts() -> QuerySet[Account]:
    """A guest cannot be the host, since the host's page asks for a password."""
    return other_gms().filter(guest_name="", is_active=True)
