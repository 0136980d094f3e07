"""Who sits at a table, and who once did."""

from collections.abc import Iterable

from tribes.models import Account, Campaign, Role, Seat


def former_seats(campaign: Campaign) -> list[Seat]:
    return list(campaign.seats.exclude(left_at=None))


def seat_numbered(campaign: Campaign, number: int) -> Seat | None:
    """Find a seat, even one that has been left."""
    return campaign.seats.filter(number=number).first()


def present_seat(campaign: Campaign, account: Account) -> Seat | None:
    return campaign.seats.filter(account=account, left_at=None).first()


def gm_accounts(campaign: Campaign) -> Iterable[Account]:
    return Account.objects.filter(seats__in=campaign.seats.filter(role=Role.GM, left_at=None))
