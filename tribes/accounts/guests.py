"""A guest has typed only a name. A personal link signs them in, until they choose a password."""

import secrets

from django.urls import reverse
from django.utils import timezone

from ..models import Account, Invitation, SeatKey
from .proofs import LENGTH, opens, proof_of

# This key is in a guest's session until they confirm that they have kept their link.
NEW_LINK = "new_personal_link"


def new_guest(name: str) -> Account:
    """Returns a guest's account, which the caller must save."""
    guest = Account(username=f"guest-{secrets.token_hex(8)}", guest_name=name, may_start_campaigns=False)
    guest.set_unusable_password()
    return guest


def personal_path(guest: Account) -> str:
    return reverse("personal-link", args=[guest.username.removeprefix("guest-") + proof_of(guest)])


def guest_behind(token: str) -> Account | None:
    guests = Account.objects.exclude(guest_name="").filter(is_active=True)
    guest = guests.filter(username=f"guest-{token[:-LENGTH]}").first()
    return guest if guest and opens(guest, token[-LENGTH:]) else None


def end_link(account: Account) -> None:
    """Ends a personal link that may be lost. A device that is still signed in shows the new one."""
    account.link_salt = secrets.token_hex(16)
    account.save(update_fields=["link_salt"])


def replace_link(guest: Account) -> None:
    guest.set_unusable_password()
    guest.save(update_fields=["password"])


def revoke_ways_in(guest: Account) -> None:
    """Revokes the guest's tokens and links for teammates, which whoever had the old link may have made."""
    for made in (SeatKey.objects.filter(holder=guest), Invitation.objects.filter(helper__account=guest)):
        made.filter(revoked_at=None).update(revoked_at=timezone.now())
