"""Moving the whole game to another server, by way of a backup that is taken after play has stopped here."""

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from insurgency.host.stored import store, stored
from tribes.accounts import proofs
from tribes.errors import Refused
from tribes.models import Account, Campaign, Departure


def require_not_moved() -> None:
    if address := stored().moved_to:
        raise Refused("moved", _("This game has moved to %(address)s."), address=address)


def depart(address: str) -> None:
    """Stop all play here. Every backup from now on lets the server at this address take over."""
    store(moved_to=address)
    with transaction.atomic():
        proofs.carry_all()
        Departure.objects.all().delete()
        Departure.objects.create(legal_notice=stored().legal_notice)
        # A new revision makes open pages refresh, and so learn of the move.
        Campaign.objects.update(public_revision=F("public_revision") + 1)


def take_back() -> None:
    """Call a move off, so that play goes on here."""
    with transaction.atomic():
        Departure.objects.all().delete()
        Account.objects.filter(guest_name="").update(carried_proofs=[])
    store(moved_to="")


def settle(arrival: Departure | None) -> None:
    """Bring the stored address of a move up to date, once a restored database is the live one."""
    if arrival:
        store(moved_to="", legal_notice=stored().legal_notice or arrival.legal_notice)
    elif address := stored().moved_to:
        depart(address)
