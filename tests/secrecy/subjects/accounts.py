from datetime import timedelta

from django.utils import timezone

from tribes.accounts.first import first_account_path
from tribes.accounts.guests import personal_path
from tribes.models import Account, GmInvitation

from ..roles import EVERYONE, GM, MEMBERS, PLAYERS, SIGNED_IN, Route

ROUTES = {
    "login": Route(EVERYONE),
    "logout": Route(EVERYONE, method="post"),
    "account": Route(SIGNED_IN),
    "password_change": Route(SIGNED_IN),
    "password_reset": Route(EVERYONE),
    "password_reset_done": Route(EVERYONE),
    "password_reset_confirm": Route(EVERYONE, ("MQ", "a-spent-token")),
    "first-account": Route(EVERYONE, lambda table: [first_account_path().split("/")[-2]]),
    "move-in": Route(EVERYONE, lambda table: [first_account_path().split("/")[-2]]),
    "arrive": Route(EVERYONE, (999, "a-proof-from-the-old-address")),
    "legal-notice": Route(EVERYONE),
    "help": Route(EVERYONE),
    "help-page": Route(EVERYONE, ("players",)),
    "become-gm": Route(EVERYONE, ("an-invitation-for-a-gm",)),
    "delete-account": Route(SIGNED_IN),
    "join": Route(EVERYONE, ("an-invitation-to-watch",)),
    "personal-link": Route(EVERYONE, lambda table: [guest_link().split("/")[-2]]),
    "keep-personal-link": Route(SIGNED_IN, method="post"),
    "replace-personal-link": Route(SIGNED_IN, method="post"),
    "become-account": Route(SIGNED_IN),
    "help-back-in": Route(MEMBERS, (3,), method="post"),
    "let-in": Route(PLAYERS, (4,), method="post"),
    "let-in-afresh": Route(GM, (4,), method="post"),
    "take-seat-back": Route(SIGNED_IN, ("an-invitation-to-watch",), method="post"),
    "seat-keys": Route(MEMBERS, method="post"),
    "table": Route(MEMBERS),
    "invite": Route(GM, method="post"),
    "revoke-invitation": Route(GM, method="post"),
    "leave-table": Route(MEMBERS),
    "invite-to-seat": Route(GM, (2,), method="post"),
    "remove-seat": Route(GM, (2,)),
}


def guest_link():
    return personal_path(Account.objects.get_or_create(username="guest-1", guest_name="Gus")[0])


def prepare(table):
    expires = timezone.now() + timedelta(days=1)
    table.campaign.invitations.create(token="an-invitation-to-watch", role="spectator", expires_at=expires)
    GmInvitation.objects.get_or_create(token="an-invitation-for-a-gm", defaults={"expires_at": expires})
