"""The calls that only look: at the seat, the campaign, its reports and its log."""

from collections.abc import Iterable
from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Path, Query, Router, Schema

from insurgency.rules import Grade
from operations.features.story.chronicle.reading.lines import ChronicleLine
from operations.features.story.chronicle.reading.moments import mission_moments
from operations.reading.cursor import START, events_after
from operations.reading.report import RoundReport, has_begun
from operations.reading.rolls import OperationCard, WatcherCard
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.names import Names, local

from .access import token_of
from .campaigns import Campaign, Seat, campaign_of
from .errors import FAILURES, Error
from .fields import Room
from .routing import route

router = Router(tags=["Looking"])


class OwnSeat(Seat):
    campaign: int
    read_only: bool


@router.get("/seat", response={200: OwnSeat, FAILURES: Error})
def own_seat(request: HttpRequest) -> OwnSeat:
    """The seat that this token belongs to, and its campaign's id."""
    token = token_of(request)
    seat = Seat.model_validate(token.seat).model_dump()
    return OwnSeat(**seat, campaign=token.seat.campaign_id, read_only=token.read_only)


@route(router, "GET", "")
def campaign(scene: Scene) -> Campaign:
    """Where play stands."""
    return campaign_of(scene)


class Effect(Schema):
    value: str
    change: int


class Deed(Schema):
    habitat: str
    effects: list[Effect]
    lost: list[str]


class OperationDone(Deed):
    operation: str
    cells: list[str]
    success: bool | None
    grade: Grade | None = Field(description="Of a played mission that was more than a plain success.")
    faces: list[int]
    note: str


class WatchersSeen(Deed):
    name: str | None


class TribeAfter(Schema):
    key: str
    population: int
    insurgency: int
    cells: int


class Rolls(Schema):
    operations: list[OperationDone]
    watchers: list[WatchersSeen]


class Report(Rolls):
    round: int
    out: bool = Field(description="Whether the report is published. Until then the lists are empty.")
    headlines: list[str]
    ending: str = Field(description="The public ending that the round brought, in words. Mostly empty.")
    highlights: list[str] = Field(description="The most telling moments of the played mission.")
    tribes: list[TribeAfter]
    secret: Rolls | None = Field(description="All that was rolled, for the GM from execution on.")


@route(router, "GET", "/reports/{int:number}")
def report(scene: Scene, number: Annotated[int, Path(ge=1, le=10**7)]) -> Report:
    """What came of a round."""
    if not has_begun(scene, number):
        raise Refused("not-found", _("There is no such round."))
    sheet = RoundReport(scene, number)
    public, secret = _rolls(sheet.names, sheet.operations, sheet.watchers), sheet.secret
    return Report(
        round=number,
        out=sheet.changes is not None,
        headlines=[headline.words for headline in sheet.headlines],
        ending=sheet.fate,
        highlights=mission_moments(sheet),
        operations=public.operations,
        watchers=public.watchers,
        tribes=[
            TribeAfter(key=each.habitat.key, **vars(each.after))
            for each in (sheet.changes.tribes if sheet.changes else ())
        ],
        secret=_rolls(sheet.names, secret.operations, secret.watchers) if secret else None,
    )


def _rolls(names: Names, operations: Iterable[OperationCard], watchers: Iterable[WatcherCard]) -> Rolls:
    return Rolls(
        operations=[
            OperationDone(
                operation=(done := card.outcome).order.type,
                habitat=done.order.habitat,
                cells=[names.cell(cell) for cell in done.order.cells],
                success=done.success,
                grade=done.grade,
                faces=list(done.faces),
                effects=[Effect.model_validate(effect) for effect in done.effects],
                lost=[names.cell(cell) for roll in done.dangers for cell in roll.lost],
                note=card.note,
            )
            for card in operations
        ],
        watchers=[
            WatchersSeen(
                name=card.name and local(card.name),
                habitat=card.habitat,
                effects=[Effect.model_validate(effect) for effect in card.effects],
                lost=[names.cell(cell) for roll in card.dangers for cell in roll.lost],
            )
            for card in watchers
        ],
    )


class Entry(Schema):
    round: int
    kind: str
    words: str
    notes: list[str]
    actor: str
    audience: Room
    at: datetime
    undone: bool


class Log(Schema):
    entries: list[Entry]
    cursor: str = Field(description="Send it back to get what follows.")


@route(router, "GET", "/log")
def log(
    scene: Scene,
    cursor: Annotated[str, Query(pattern=r"^[0-9]{1,9}\.[0-9]{1,9}\.[0-9]{1,9}$")] = START,
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
) -> Log:
    """The events that this seat may read, oldest first. When `entries` is empty, there are no more yet."""
    events, following = events_after(scene, cursor, limit)
    lines = (ChronicleLine(scene.entry(event)) for event in events)
    entries = [
        vars(line.entry) | {"kind": line.entry.happening.kind, "words": line.words, "notes": line.notes}
        for line in lines
    ]
    return Log(entries=[Entry.model_validate(entry) for entry in entries], cursor=following)
