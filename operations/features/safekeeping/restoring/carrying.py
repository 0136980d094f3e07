"""A restore takes play back, but carries over who may get in from the database that it replaces."""

from collections.abc import Iterable
from typing import Any

import msgspec
from django.contrib.sessions.models import Session
from django.db.models import Model
from django.utils import timezone

from insurgency.files import written_whole
from insurgency.host import backups
from operations.events.admission import SecretsPutAway
from operations.events.campaigns import GmSeatHandedOver, SeatChanged
from operations.events.log import every
from operations.features.safekeeping.deleting import mark_deleted
from operations.features.story.chronicle.happenings import PublicLinkChanged
from operations.models import Webhook
from operations.play.admitting import put_away
from operations.state.game import Game, play
from tribes.accounts.guests import replace_link
from tribes.models import (
    Account,
    Campaign,
    GmInvitation,
    Role,
    Seat,
    SeatKey,
)
from tribes.viewers import TALK_COUNTERS

from .access import (
    Access,
    CampaignAccess,
    Row,
    accounts_by_key,
    campaigns_by_key,
    is_same_installation,
    left_out_file,
    table_of,
)

COUNTERS = ("public_revision", "players_revision", "gm_revision", *TALK_COUNTERS.values())


def carry_over(access: Access) -> list[str]:
    """Give a restored database this access, and return the names of campaigns that it does not cover."""
    for table, last in access.last_ids.items():
        # Old links and bookmarks must never lead to a new campaign.
        if last > backups.engine().last_id(table):
            backups.engine().set_last_id(table, last)
    campaigns = {key: row for key, row in campaigns_by_key().items() if not row["partial"]}
    same_installation = is_same_installation(access)
    tables = [access.tables[key] for key in campaigns if key in access.tables]
    holders = _carry_accounts(access, {seat["account"] for table in tables for seat in table.seats})
    for each in tables:
        with play(each.campaign["id"]) as game:
            _carry_seats(game, each, holders)
            _carry_links(game, each)
            _carry_keys(game, each, holders)
            _carry_deletion(game, each.campaign["deleted_at"])
            # Counters must rise past both databases' values, or pages and caches would take old play for new.
            for name in COUNTERS:
                setattr(
                    game.campaign, name, max(getattr(game.campaign, name), each.campaign.get(name, 0)) + 1
                )
    unknown = {row["id"]: row for key, row in campaigns.items() if key not in access.tables}
    close_links(unknown)
    for campaign_id in unknown.keys() & access.purged if same_installation else ():
        with play(campaign_id) as game:
            _carry_deletion(game, unknown.pop(campaign_id)["deleted_at"] or timezone.now())
    left_out = Access(
        {key: row for key, row in access.accounts.items() if key not in holders},
        {key: table for key, table in access.tables.items() if key not in campaigns},
    )
    with written_whole(left_out_file()) as draft:
        draft.write_bytes(msgspec.json.encode(left_out))
    return [row["name"] for row in unknown.values()]


def sign_everyone_out() -> None:
    Session.objects.all().delete()
    # Changing `last_login` cancels every link to reset a password.
    Account.objects.update(last_login=timezone.now(), carried_proofs=[])
    GmInvitation.objects.all().delete()
    for guest in Account.objects.exclude(guest_name=""):
        replace_link(guest)


def close_links(campaign_ids: Iterable[int]) -> None:
    for campaign_id in campaign_ids:
        with play(campaign_id) as game:
            _carry_links(game, CampaignAccess({"public_token": ""}))


def _carry_accounts(access: Access, seated: set[str]) -> dict[str, int]:
    sign_everyone_out()
    Session.objects.bulk_create(Session(**_values(Session, row)) for row in access.sessions)
    ids = {key: row["id"] for key, row in accounts_by_key().items()}
    # The host's account is always carried over, or the one-time link that creates it would work again.
    needs_first = not Account.objects.filter(is_superuser=True).exists()
    for key, row in access.accounts.items():
        values = _values(Account, row)
        if key in ids:
            Account.objects.filter(pk=ids[key]).update(**values)
        elif key in seated or (needs_first and row["is_superuser"]):
            if Account.objects.filter(username__iexact=row["username"]).exists():
                continue
            # The account keeps its id if that is free, since sessions refer to it.
            free = row["id"] <= backups.engine().last_id(table_of(Account)) and row["id"] not in ids.values()
            ids[key] = Account.objects.create(pk=row["id"] if free else None, **values).pk
    return ids


def _carry_seats(game: Game, table: CampaignAccess, holders: dict[str, int]) -> None:
    def seated() -> dict[tuple[int | None, str], Seat]:
        return {(seat.account_id, seat.role): seat for seat in game.seat_rows().exclude(account=None)}

    before, seats = seated(), game.campaign.seats
    rows = [row | {"account_id": holders.get(row["account"])} for row in table.seats]
    gone = seats.exclude(left_at=None).filter(
        number__in=[row["number"] for row in rows if not row["left_at"]]
    )
    if gone.exists() or game.campaign.public_revision > table.campaign["public_revision"]:
        # The backup is newer than the replaced database, so its seats stand, except those that have left.
        for row in rows:
            if row["left_at"]:
                same = game.seat_rows().filter(number=int(row["number"] or 0), account=row["account_id"])
                same.exclude(role=Role.GM).update(left_at=row["left_at"], ready=False)
    else:
        # Every seat is vacated first, or there would be two GMs for a moment.
        game.seat_rows().update(left_at=timezone.now(), ready=False)
        for row in rows:
            seats.update_or_create(number=row["number"], defaults=_values(Seat, row, "campaign_id", "ready"))
        if table.put_away and table.put_away != every(game.events(), SecretsPutAway)[-1:]:
            put_away(game, table.put_away[0])
    for handover in table.handovers[len(every(game.events(), GmSeatHandedOver)) :]:
        game.record(handover)
    after = seated()
    for key, seat in before.items():
        if key not in after:
            game.record(SeatChanged(seat.name, Role(seat.role), "left"))
        elif seat.ready:
            game.seat_rows().filter(pk=after[key].pk).update(ready=True)
    for key, seat in after.items():
        if key not in before:
            game.record(SeatChanged(seat.name, Role(seat.role), "joined"))


def _carry_links(game: Game, table: CampaignAccess) -> None:
    campaign, token = game.campaign, table.campaign["public_token"]
    revoked = campaign.invitations.filter(revoked_at=None).exclude(token__in=table.open_invitations)
    revoked.update(revoked_at=timezone.now())
    # The backup cannot know who has since lost the right to take a seat back.
    campaign.invitations.update(replaced=None)
    if bool(token) != bool(campaign.public_token):
        game.record(PublicLinkChanged(bool(token)))
    campaign.public_token, campaign.embeddable = token, table.campaign.get("embeddable", False)
    SeatKey.objects.filter(seat__campaign=campaign, revoked_at=None).update(revoked_at=timezone.now())
    Webhook.objects.filter(campaign=campaign).delete()
    if table.webhook:
        Webhook.objects.create(**_values(Webhook, table.webhook))


def _carry_keys(game: Game, table: CampaignAccess, holders: dict[str, int]) -> None:
    seats = {seat.number: seat for seat in game.seats}
    for row in table.keys:
        if row["number"] in seats and row["holder"] in holders:
            values = _values(SeatKey, row, "seat_id", "holder_id")
            seats[row["number"]].keys.create(holder_id=holders[row["holder"]], **values)


def _carry_deletion(game: Game, deleted_at: Any) -> None:
    if deleted_at and not game.campaign.deleted_at:
        mark_deleted(game)
    game.campaign.deleted_at = Campaign._meta.get_field("deleted_at").to_python(deleted_at)


def _values(model: type[Model], row: Row, *but: str) -> Row:
    names = {field.attname for field in model._meta.concrete_fields} - {"id", *but}
    return {name: value for name, value in row.items() if name in names}
