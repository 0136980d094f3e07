"""Whom `campaign_view` would let in, and as what, asked for many pollers at once."""

from collections.abc import Collection
from typing import NamedTuple

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.utils import timezone

from ..access import PUBLIC
from ..models import Account, Campaign, Role, Seat
from ..viewers import SPECTATING


class Poller(NamedTuple):
    ref: str
    # Blank behind a public link.
    session_key: str


class Admission(NamedTuple):
    campaign: int
    role: str


def admit(pollers: Collection[Poller]) -> dict[Poller, Admission]:
    """Whoever would be turned away is left out."""
    public = [poller for poller in pollers if poller.ref.startswith(PUBLIC)]
    members = [poller for poller in pollers if not poller.ref.startswith(PUBLIC)]
    return (_the_public(public) if public else {}) | (_members(members) if members else {})


def _the_public(pollers: list[Poller]) -> dict[Poller, Admission]:
    by_token = {poller.ref.removeprefix(PUBLIC): poller for poller in pollers}
    campaigns = Campaign.objects.filter(public_token__in=by_token, deleted_at=None)
    return {
        by_token[token]: Admission(campaign, Role.SPECTATOR)
        for token, campaign in campaigns.values_list("public_token", "pk")
    }


def _members(pollers: list[Poller]) -> dict[Poller, Admission]:
    sessions = Session.objects.filter(
        session_key__in={poller.session_key for poller in pollers}, expire_date__gt=timezone.now()
    )
    signed_in = {session.session_key: session.get_decoded() for session in sessions}
    campaigns = {poller: int(poller.ref.removesuffix(SPECTATING)) for poller in pollers}
    seats = Seat.objects.filter(
        campaign__in=set(campaigns.values()),
        campaign__deleted_at=None,
        account__in={data.get(SESSION_KEY) for data in signed_in.values()},
        account__is_active=True,
        left_at=None,
    ).values_list("campaign", "account", "account__password", "role")
    # The hash is part of the match, since a change of password ends the account's other sessions.
    roles = {
        (campaign, str(account), Account(password=password).get_session_auth_hash()): role
        for campaign, account, password, role in seats
    }
    admitted = {}
    for poller, campaign in campaigns.items():
        data = signed_in.get(poller.session_key, {})
        if role := roles.get((campaign, data.get(SESSION_KEY, ""), data.get(HASH_SESSION_KEY, ""))):
            visiting = poller.ref.endswith(SPECTATING)
            admitted[poller] = Admission(campaign, Role.SPECTATOR if visiting else role)
    return admitted
