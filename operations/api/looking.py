"""The calls that only look: at the seat, the campaign, its reports and its log."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Path, Query, Router

from insurgency.rules import Grade
from operations.features.story.chronicle.reading.lines import ChronicleLine
from operations.features.story.chronicle.reading.moments import mission_moments
from operations.reading.cursor import START, events_after
from operations.reading.report import RoundReport, has_begun
from operations.state.scene import Scene
from tribes.errors import Refused

from .access import token_of
from .campaigns import Campaign, Seat, campaign_of
from .errors import FAILURES, Error
from .fields import CellNames, Local, Room, Shown, source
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


class Effect(Shown):
    value: str
    change: int


class OperationDone(Shown):
    habitat: str = source("outcome.order.habitat")
    effects: list[Effect] = source("outcome.effects")
    lost: CellNames = source("outcome.lost")
    operation: str = source("outcome.order.type")
    cells: CellNames = source("outcome.order.cells")
    success: bool | None = source("outcome.success")
    grade: Grade | None = source(
        "outcome.grade", description="Of a played mission that was more than a plain success."
    )
    faces: list[int] = source("outcome.faces")
    note: str


class WatchersSeen(Shown):
    habitat: str
    effects: list[Effect]
    lost: CellNames
    name: Local | None


class TribeAfter(Shown):
    key: str = source("habitat.key")
    population: int = source("after.population")
    insurgency: int = source("after.insurgency")
    cells: int = source("after.cells")


class Rolls(Shown):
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
    return Report.of(
        names=sheet.names,
        operations=sheet.operations,
        watchers=sheet.watchers,
        round=number,
        out=sheet.changes is not None,
        headlines=[headline.words for headline in sheet.headlines],
        ending=sheet.fate,
        highlights=mission_moments(sheet),
        tribes=sheet.changes.tribes if sheet.changes else [],
        secret=sheet.secret,
    )


class Entry(Shown):
    round: int = source("entry.round")
    kind: str = source("entry.happening.kind")
    words: str
    notes: list[str]
    actor: str = source("entry.actor")
    audience: Room = source("entry.audience")
    at: datetime = source("entry.at")
    undone: bool = source("entry.undone")


class Log(Shown):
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
    return Log.of(entries=[ChronicleLine(scene.entry(event)) for event in events], cursor=following)
