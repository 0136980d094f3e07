"""Stores an archive's rows as they are. Nothing is recorded or announced, so nobody gets a notice."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import msgspec
from django.db.models import Model
from django.utils import timezone
from msgspec.structs import asdict

from insurgency.rules import PLAYERS_CELL
from operations.events.happening import columns, decode
from operations.models import Event, Operation, PhaseRequest, Round, WatcherForce, WatcherOperation
from operations.state.database import in_batches
from tribes.models import Campaign, Cell, Edition, Role, Seat, Tribe
from tribes.names import OWN_CELL

from . import document as d

# An edition can be a thousand times the size of another row.
EDITIONS_A_BATCH = 10


def _insert(model: type[Model], records: Iterable[msgspec.Struct], **shared: object) -> None:
    """Stores records whose fields are the model's own, each with the `shared` values too."""
    in_batches(model._default_manager.bulk_create, (model(**asdict(each), **shared) for each in records))


def begin(record: d.CampaignRecord) -> Campaign:
    return Campaign.objects.create(
        partial=True,
        clock_held=True,
        imported_at=timezone.now(),
        name=record.name,
        created_at=record.created_at,
        round_number=record.round,
        scouted=record.scouted,
        disinformation=record.disinformation,
        ended=record.ended,
        revealed=record.revealed,
        **record.options,
    )


def store(campaign: Campaign, record: d.CampaignRecord) -> None:
    WatcherForce.objects.create(campaign=campaign, capacity=record.capacity)
    _insert(Tribe, record.tribes, campaign=campaign)
    _insert(Cell, record.cells, campaign=campaign)
    if not any(seat.role == Role.GM for seat in record.seats):
        # Earlier releases left the own cell of a solo game unnamed, which reads as "The players' cell".
        campaign.cells.filter(key=PLAYERS_CELL, name="").update(name=OWN_CELL)
    _insert(Seat, record.seats, campaign=campaign, watched_round=campaign.round_number - 1)
    in_batches(
        Edition.objects.bulk_create,
        (Edition(campaign=campaign, number=e.number, text=Edition.write(e.ruleset)) for e in record.editions),
        EDITIONS_A_BATCH,
    )
    _store_rounds(campaign, record.rounds)
    if record.pending:
        PhaseRequest.objects.create(campaign=campaign, step=campaign.step, **asdict(record.pending))
    in_batches(Event.objects.bulk_create, _events(campaign, record.log))


def _store_rounds(campaign: Campaign, rounds: list[d.RoundRecord]) -> None:
    editions = dict(campaign.editions.values_list("number", "pk"))
    seats = {seat.number: seat for seat in campaign.seats.all()}
    in_batches(
        Round.objects.bulk_create,
        (
            Round(
                campaign=campaign,
                number=row.number,
                edition_id=editions[row.edition],
                phase=row.phase,
                deadline=row.deadline,
                plan_revision=row.resistance_plan.revision if row.resistance_plan else 0,
                watcher_plan_revision=row.watcher_plan.revision,
            )
            for row in rounds
        ),
    )
    ids = dict(campaign.rounds.values_list("number", "pk"))

    def drafts(model: type[Model], side: str, role: Role) -> Iterator[Any]:
        # A pinned order is credited to a seat of its side, since the autopilot leaves people's orders alone.
        keeper = next((seats[number] for number in sorted(seats) if seats[number].role == role), None)
        for row in rounds:
            for draft in plan.orders if (plan := getattr(row, side)) else ():
                values = asdict(draft)
                values["changed_by"] = seats.get(draft.changed_by, keeper if values.pop("pinned") else None)
                yield model(round_id=ids[row.number], **values)

    in_batches(Operation.objects.bulk_create, drafts(Operation, "resistance_plan", Role.PLAYER))
    in_batches(WatcherOperation.objects.bulk_create, drafts(WatcherOperation, "watcher_plan", Role.GM))


def _events(campaign: Campaign, log: list[d.EventRecord]) -> Iterator[Event]:
    for sequence, record in enumerate(log, 1):
        values = asdict(record) | {"data": bytes(record.data).decode()}
        # An event that cannot be read is stored as it is, and `verify` then says what is wrong with it.
        with suppress(KeyError, msgspec.DecodeError):
            values |= columns(decode(record.kind, values["data"]))
        yield Event(campaign=campaign, sequence=sequence, **values)
