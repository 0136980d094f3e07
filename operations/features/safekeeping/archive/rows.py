"""Stores an archive's rows as they are. Nothing is recorded or announced, so nobody gets a notice."""

from collections.abc import Iterator
from typing import Any

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from insurgency.rules import PLAYERS_CELL
from operations.events.happening import KINDS, columns, decode
from operations.features.checking.fairness.differences import Difference
from operations.models import Event, Operation, PhaseRequest, Round, WatcherForce, WatcherOperation
from operations.state.database import in_batches
from tribes.models import Campaign, Cell, Edition, Role, Seat, Tribe
from tribes.names import OWN_CELL

from . import document as d

# An edition can be a thousand times the size of another row.
EDITIONS_A_BATCH = 10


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
    in_batches(Tribe.objects.bulk_create, (Tribe(campaign=campaign, **asdict(row)) for row in record.tribes))
    in_batches(Cell.objects.bulk_create, (Cell(campaign=campaign, **asdict(row)) for row in record.cells))
    if not any(seat.role == Role.GM for seat in record.seats):
        # Earlier releases left the own cell of a solo game unnamed, which reads as "The players' cell".
        campaign.cells.filter(key=PLAYERS_CELL, name="").update(name=OWN_CELL)
    seats = (
        Seat(campaign=campaign, watched_round=campaign.round_number - 1, **asdict(r)) for r in record.seats
    )
    in_batches(Seat.objects.bulk_create, seats)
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

    def drafts(side: str, role: Role) -> Iterator[dict[str, Any]]:
        # A pinned order is credited to a seat of its side, since the autopilot leaves people's orders alone.
        keeper = next((seats[number] for number in sorted(seats) if seats[number].role == role), None)
        for row in rounds:
            for draft in plan.orders if (plan := getattr(row, side)) else ():
                values = asdict(draft)
                author = seats.get(draft.changed_by, keeper if values.pop("pinned") else None)
                yield values | {"round_id": ids[row.number], "changed_by": author}

    in_batches(
        Operation.objects.bulk_create,
        (Operation(**draft) for draft in drafts("resistance_plan", Role.PLAYER)),
    )
    in_batches(
        WatcherOperation.objects.bulk_create,
        (WatcherOperation(**draft) for draft in drafts("watcher_plan", Role.GM)),
    )


def _events(campaign: Campaign, log: list[d.EventRecord]) -> Iterator[Event]:
    for sequence, record in enumerate(log, 1):
        event = Event(campaign=campaign, sequence=sequence, **asdict(record))
        if record.kind not in KINDS:
            raise Difference.at(event, _("This version of Insurgency knows no such kind of event."))
        try:
            happening = decode(record.kind, bytes(record.data).decode())
        except msgspec.DecodeError as error:
            raise Difference.at(event, _("Its data cannot be read: %(cause)s") % {"cause": error}) from None
        for column, value in columns(happening).items():
            setattr(event, column, value)
        yield event
