"""The host decides who may start campaigns as a GM. Solo games and the demo are open to every account."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ..errors import Refused
from ..models import Account, GmInvitation
from .services import save_account

LIFETIME = timedelta(days=7)
MAX_OPEN = 50


def require_right_to_start(account: Account) -> None:
    if not account.may_start_campaigns:
        words = _("To start a campaign on this server, ask its host for an invitation as a GM.")
        raise Refused("not-a-gm", words)


def other_gms() -> QuerySet[Account]:
    return Account.objects.filter(may_start_campaigns=True, is_superuser=False).order_by("pk")


def open_invitations() -> QuerySet[GmInvitation]:
    return GmInvitation.objects.filter(expires_at__gt=timezone.now())


def invite() -> GmInvitation:
    GmInvitation.objects.filter(expires_at__lte=timezone.now()).delete()
    if open_invitations().count() >= MAX_OPEN:
        words = _("There can be up to %(limit)s open invitations for GMs. Revoke one first.")
        raise Refused("too-many-invitations", words, limit=MAX_OPEN)
    return GmInvitation.objects.create(token=secrets.token_urlsafe(24), expires_at=timezone.now() + LIFETIME)


def revoke(token: str) -> None:
    open_invitations().filter(token=token).delete()


def withdraw_right(username: str) -> None:
    other_gms().filter(username=username).update(may_start_campaigns=False)


@transaction.atomic
def accept(token: str, account: Account) -> None:
    """Uses the invitation up, and saves the account, which may be new, with the right to start campaigns."""
    deleted, _by_table = open_invitations().filter(token=token).delete()
    if not deleted:
        raise Refused("link-used", _("Someone has just used this link, and it works only once."))
    account.may_start_campaigns = True
    save_account(account)
