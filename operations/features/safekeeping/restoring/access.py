"""Reads who may get in, from the database that a restore is about to replace."""

from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import DatabaseError, connection
from django.db.models import Model

from insurgency.host import backups
from operations.events.admission import SecretsPutAway
from operations.events.campaigns import GmSeatHandedOver
from operations.events.log import every
from operations.models import Event, Webhook
from tribes.models import (
    Account,
    Campaign,
    DeletedAccount,
    Departure,
    Invitation,
    Seat,
    SeatKey,
)

Row = dict[str, Any]


class CampaignAccess(msgspec.Struct):
    """These are the ways into one campaign. A seat's `account` is a key of `Access.accounts`."""

    campaign: Row
    seats: list[Row] = []
    open_invitations: list[str] = []
    webhook: Row | None = None
    # Only keys that are not revoked are listed, each with its seat's `number` and its `holder` account.
    keys: list[Row] = []
    # The handovers say who has been the GM, and so may not become a player.
    handovers: list[GmSeatHandedOver] = []
    # The last of these says which secrets the present players may not read.
    put_away: list[SecretsPutAway] = []


class Access(msgspec.Struct):
    """Each key includes its row's time of creation, since two databases may give one id to different rows."""

    accounts: dict[str, Row] = {}
    tables: dict[str, CampaignAccess] = {}
    sessions: list[Row] = []
    last_ids: dict[str, int] = {}
    # These ids belonged to campaigns that the database has since purged.
    purged: set[int] = set()
    # Each deleted account is listed by its id and the time of its creation.
    deleted_accounts: list[tuple[int, datetime]] = []
    # `departed_at` is set if the game has moved away from this database.
    departed_at: datetime | None = None


def rows_of(model: type[Model]) -> list[Row]:
    """Read only the columns that the table has, as the database may be a version behind."""
    if model is SeatKey and table_of(model) not in connection.introspection.table_names():
        return []
    with connection.cursor() as cursor:
        there = {
            each.name for each in connection.introspection.get_table_description(cursor, table_of(model))
        }
    names = [field.attname for field in model._meta.concrete_fields if field.column in there]
    rows: list[Row] = msgspec.to_builtins(list(model._base_manager.values(*names)))
    return rows


def table_of(model: type[Model]) -> str:
    return model._meta.db_table


def accounts_by_key() -> dict[str, Row]:
    return {f"{row['username']} {row['date_joined']}": row for row in rows_of(Account)}


def campaigns_by_key() -> dict[str, Row]:
    return {f"{row['id']} {row['created_at']}": row for row in rows_of(Campaign)}


def _read() -> Access:
    accounts, tables = (
        accounts_by_key(),
        {key: CampaignAccess(row) for key, row in campaigns_by_key().items()},
    )
    holders = {row["id"]: key for key, row in accounts.items()}
    by_id = {table.campaign["id"]: table for table in tables.values()}
    seats = {row["id"]: row for row in rows_of(Seat)}
    for row in rows_of(SeatKey):
        if not row["revoked_at"]:
            seat = seats[row["seat_id"]]
            key = row | {"number": seat["number"], "holder": holders[row["holder_id"]]}
            by_id[seat["campaign_id"]].keys.append(key)
    for row in seats.values():
        by_id[row["campaign_id"]].seats.append(row | {"account": holders.get(row["account_id"])})
    for campaign_id, token in Invitation.objects.filter(revoked_at=None).values_list("campaign", "token"):
        by_id[campaign_id].open_invitations.append(token)
    for campaign_id, table in by_id.items():
        table.handovers = every(Event.objects.filter(campaign=campaign_id), GmSeatHandedOver)
        table.put_away = every(Event.objects.filter(campaign=campaign_id), SecretsPutAway)[-1:]
    for row in rows_of(Webhook):
        by_id[row["campaign_id"]].webhook = row
    last_ids = {table_of(model): backups.engine().last_id(table_of(model)) for model in (Account, Campaign)}
    purged = set(range(1, last_ids[table_of(Campaign)] + 1)) - by_id.keys()
    access = Access(accounts, tables, rows_of(Session), last_ids, purged)
    if table_of(Departure) in connection.introspection.table_names():
        access.deleted_accounts = list(DeletedAccount.objects.values_list("former_id", "date_joined"))
        access.departed_at = Departure.objects.values_list("at", flat=True).first()
    return access


def left_out_file() -> Path:
    """This file keeps the access to whatever a restore took away, in case a later one brings it back."""
    return Path(settings.DATA_DIR, "left-out.json")


def present_access() -> Access:
    """Read who may get in now. A database that cannot be read adds nothing."""
    try:
        access = _read()
    except (DatabaseError, KeyError):
        access = Access()
    try:
        earlier = msgspec.json.decode(left_out_file().read_bytes(), type=Access)
    except (FileNotFoundError, msgspec.DecodeError):
        return access
    access.accounts, access.tables = earlier.accounts | access.accounts, earlier.tables | access.tables
    return access


def is_same_installation(access: Access) -> bool:
    return bool(access.accounts.keys() & accounts_by_key().keys())
