"""Format 1 of the archive. A later release may add a field with a default, and changes nothing else."""

from datetime import datetime
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta, Raw

from insurgency.rules import Ruleset
from insurgency.rules.ruleset import (
    MAX_CELLS,
    MAX_TRIBES,
    Capacity,
    Frozen,
    Insurgency,
    Key,
    Population,
)
from operations.models import Phase
from operations.models.orders import MAX_NOTE
from tribes.models import Role
from tribes.models.campaigns import MAX_ROUND
from tribes.viewers import Audience

FORMAT = 1

# The limit is half of what a database's integer holds, so that play can count on from any value.
Tally = Annotated[int, Meta(ge=0, le=1_000_000_000)]
Ordinal = Annotated[int, Meta(ge=1, le=1_000_000_000)]
RoundNumber = Annotated[int, Meta(ge=1, le=10 * MAX_ROUND)]
Time = Annotated[datetime, Meta(tz=True)]
Person = Annotated[str, Meta(max_length=150)]
CellKey = Annotated[str, Meta(pattern=r"\A[a-z0-9][a-z0-9-]*\Z", max_length=80)]
Note = Annotated[str, Meta(max_length=MAX_NOTE)]
Option = bool | Annotated[int, Meta(ge=0, le=100_000)] | str | None
Face = Annotated[int, Meta(ge=1, le=6)]


class Sight(StrEnum):
    """This says for whom an archive was made. Only a whole one or the GM's can be imported."""

    WHOLE = "whole"
    GM = "gm"
    PLAYERS = "players"
    SPECTATORS = "spectators"


class Dated(Frozen, frozen=True):
    def __post_init__(self) -> None:
        # Near the ends of the calendar, showing a time in another zone overflows.
        for name in self.__struct_fields__:
            value = getattr(self, name)
            if isinstance(value, datetime) and not 1970 <= value.year <= 9000:
                raise ValueError(f"Expected `{name}` to be between the years 1970 and 9000")


class SeatRecord(Dated, frozen=True):
    number: Ordinal
    name: Person
    role: Role
    organiser: bool
    ready: bool
    joined_at: Time
    left_at: Time | None
    away_until: Time | None = None


class TribeRecord(Frozen, frozen=True):
    key: Key
    population: Population
    insurgency: Insurgency
    founded: Tally
    abandoned: bool


class CellRecord(Frozen, frozen=True):
    key: CellKey
    home: Annotated[str, Meta(max_length=60)]
    number: Tally
    name: Annotated[str, Meta(max_length=60)]
    founded_in: RoundNumber | None
    lost_in: RoundNumber | None
    # `leader` is a seat's number.
    leader: Ordinal | None = None
    awaits_name: bool = False


class DraftRecord(Dated, frozen=True):
    number: Ordinal
    version: Ordinal
    type: Key
    habitat: Key
    note: Note
    # Version 1.0.0 could pin an order against the autopilot. Exports now always write false.
    pinned: bool
    # `changed_by` is a seat's number.
    changed_by: Ordinal | None
    changed_at: Time


class OperationRecord(DraftRecord, frozen=True):
    cells: Annotated[list[CellKey], Meta(max_length=2 * MAX_CELLS)]
    disinformation: bool
    scouting: bool
    standing: bool = False


class WatcherOperationRecord(DraftRecord, frozen=True):
    standing: bool = False


class ResistancePlan(Frozen, frozen=True):
    revision: Tally
    orders: Annotated[list[OperationRecord], Meta(max_length=10 * MAX_CELLS)]


class WatcherPlan(Frozen, frozen=True):
    revision: Tally
    orders: Annotated[list[WatcherOperationRecord], Meta(max_length=10 * MAX_TRIBES)]


class RoundRecord(Dated, frozen=True):
    number: RoundNumber
    edition: Ordinal
    phase: Phase
    deadline: Time | None
    # The GM's copy has None in place of the players' plan.
    resistance_plan: ResistancePlan | None
    watcher_plan: WatcherPlan


class EditionRecord(Frozen, frozen=True):
    number: Ordinal
    ruleset: Ruleset


class EventRecord(Dated, frozen=True):
    """An archived event has no sequence number, so that leaving one out leaves no gap."""

    round: RoundNumber
    kind: Annotated[str, Meta(max_length=40)]
    audience: Audience
    actor: Person
    at: Time
    undone: bool
    # The data is decoded later, as the happening that `kind` names.
    data: Raw


class RequestRecord(Dated, frozen=True):
    phase: Literal["insurgency", "planning", "execution", "records"]
    reason: Literal["", "ready", "time", "deadline"]
    actor: Person
    faces: dict[str, list[Face]] | None
    asked_at: Time


class CampaignRecord(Dated, frozen=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    created_at: Time
    options: dict[str, Option]
    round: RoundNumber
    ended: bool
    revealed: bool
    capacity: Capacity
    scouted: list[Key]
    disinformation: bool
    tribes: list[TribeRecord]
    cells: list[CellRecord]
    seats: list[SeatRecord]
    editions: Annotated[list[EditionRecord], Meta(min_length=1)]
    rounds: Annotated[list[RoundRecord], Meta(min_length=1)]
    pending: RequestRecord | None
    log: Annotated[list[EventRecord], Meta(min_length=1)]
    sections: dict[str, Raw] = {}


class Archive(Frozen, frozen=True, kw_only=True):
    """Whatever differs between two exports of one campaign stays outside `campaign`."""

    format: int
    copy: Sight = Sight.WHOLE
    exported_at: str = ""
    # The source is the campaign's address on the server that exported it.
    source: str = ""
    campaign: CampaignRecord
