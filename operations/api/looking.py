from collections.abc import Iterable
from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Path, Query, Router

from operations.features.advisors.forecast.reading.length import end_in_sight
from operations.features.story.chronicle.reading.lines import ChronicleLine
from operations.features.story.chronicle.reading.moments import mission_moments
from operations.reading.cursor import START, events_after
from operations.reading.endings import offers, public_gauges, result_of, secret_gauges
from operations.reading.leaders import leaders_of
from operations.reading.position import TribeRow, tribe_rows
from operations.reading.report import RoundReport, has_begun
from operations.reading.rolls import OperationCard, WatcherCard
from operations.reading.status import status_of
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.names import Names, local

from . import schemas as s
from .access import CampaignId, scene_in, token_of
from .errors import FAILURES, Error
from .routing import route

router = Router(tags=["Looking"])


@router.get("/seat", response={200: s.OwnSeat, FAILURES: Error})
def own_seat(request: HttpRequest) -> s.OwnSeat:
    """The seat that this token belongs to, and its campaign's id."""
    token = token_of(request)
    seat = s.Seat.model_validate(token.seat).model_dump()
    return s.OwnSeat(**seat, campaign=token.seat.campaign_id, read_only=token.read_only)


@route(router, "GET", "", s.Campaign)
def campaign(request: HttpRequest, campaign_id: CampaignId) -> s.Campaign:
    """Where play stands."""
    return campaign_of(scene_in(request, campaign_id))


def campaign_of(scene: Scene) -> s.Campaign:
    side, position = scene.watchers, scene.position
    leaders = {key: leader.name for key, leader in leaders_of(scene).items()}
    return s.Campaign(
        id=scene.campaign.pk,
        name=scene.campaign.name,
        round=scene.number,
        phase=scene.phase,
        step=scene.campaign.step,
        revision=scene.viewer.revision,
        status=status_of(scene).awaited,
        working=scene.is_working,
        ended=scene.campaign.ended,
        paused=scene.campaign.clock_held,
        deadline=scene.deadline,
        disinformation=position.disinformation,
        tribes=[_tribe(row) for row in tribe_rows(scene)],
        cells=[
            s.Cell(key=key, name=scene.names.cell(key), home=home, leader=leaders.get(key))
            for key, home in position.cells.items()
        ],
        ready=scene.viewer.own_seat.ready,
        seat=s.Seat.model_validate(scene.viewer.own_seat),
        seats=[s.Seat.model_validate(seat) for seat in scene.seats],
        actions=sorted(scene.actions),
        watchers=s.Watchers.model_validate(side) if side else None,
        endings=[
            s.Ending(key=g.ending.key, limit=g.limit, now=g.now, secret=secret, words=g.terms)
            for secret, gauges in ((False, public_gauges(scene)), (True, secret_gauges(scene)))
            for g in gauges
        ],
        end_in_sight=s.EndInSight.model_validate(near) if (near := end_in_sight(scene)) else None,
        reached=[] if scene.campaign.ended else [s.Result.model_validate(each) for each in offers(scene)],
        result=s.Result.model_validate(result) if (result := result_of(scene)) else None,
    )


def _tribe(row: TribeRow) -> s.Tribe:
    return s.Tribe(
        key=row.habitat.key,
        name=local(row.habitat.name),
        population=row.population,
        insurgency=row.insurgency,
        band=local(row.band.name),
        cells=row.cells,
        cell_limit=row.limit,
        neighbours=list(row.habitat.neighbours),
        scouted=row.scouted,
        checkpoint_gone=row.abandoned,
    )


@route(router, "GET", "/reports/{int:number}", s.Report)
def report(
    request: HttpRequest, campaign_id: CampaignId, number: Annotated[int, Path(ge=1, le=10**7)]
) -> s.Report:
    """What came of a round."""
    scene = scene_in(request, campaign_id)
    if not has_begun(scene, number):
        raise Refused("not-found", _("There is no such round."))
    sheet = RoundReport(scene, number)
    public, secret = _rolls(sheet.names, sheet.operations, sheet.watchers), sheet.secret
    return s.Report(
        round=number,
        out=sheet.changes is not None,
        headlines=[headline.words for headline in sheet.headlines],
        ending=sheet.fate,
        highlights=mission_moments(sheet),
        operations=public.operations,
        watchers=public.watchers,
        tribes=[
            s.TribeAfter(key=each.habitat.key, **vars(each.after))
            for each in (sheet.changes.tribes if sheet.changes else ())
        ],
        secret=_rolls(sheet.names, secret.operations, secret.watchers) if secret else None,
    )


def _rolls(names: Names, operations: Iterable[OperationCard], watchers: Iterable[WatcherCard]) -> s.Rolls:
    return s.Rolls(
        operations=[
            s.OperationDone(
                operation=(done := card.outcome).order.type,
                habitat=done.order.habitat,
                cells=[names.cell(cell) for cell in done.order.cells],
                success=done.success,
                grade=done.grade,
                faces=list(done.faces),
                effects=[s.Effect.model_validate(effect) for effect in done.effects],
                lost=[names.cell(cell) for roll in done.dangers for cell in roll.lost],
                note=card.note,
            )
            for card in operations
        ],
        watchers=[
            s.WatchersSeen(
                name=card.name and local(card.name),
                habitat=card.habitat,
                effects=[s.Effect.model_validate(effect) for effect in card.effects],
                lost=[names.cell(cell) for roll in card.dangers for cell in roll.lost],
            )
            for card in watchers
        ],
    )


@route(router, "GET", "/log", s.Log)
def log(
    request: HttpRequest,
    campaign_id: CampaignId,
    cursor: Annotated[str, Query(pattern=r"^[0-9]{1,9}\.[0-9]{1,9}\.[0-9]{1,9}$")] = START,
    limit: Annotated[int, Query(ge=1, le=500)] = 100,
) -> s.Log:
    """The events that this seat may read, oldest first. When `entries` is empty, there are no more yet."""
    scene = scene_in(request, campaign_id)
    events, following = events_after(scene, cursor, limit)
    lines = (ChronicleLine(scene.entry(event)) for event in events)
    entries = [
        vars(line.entry) | {"kind": line.entry.happening.kind, "words": line.words, "notes": line.notes}
        for line in lines
    ]
    return s.Log(entries=[s.Entry.model_validate(entry) for entry in entries], cursor=following)
