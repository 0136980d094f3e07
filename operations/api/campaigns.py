"""A campaign as the API shows it, which is the answer to most calls."""

from datetime import datetime
from typing import Literal

from ninja import Field, Schema

from insurgency.rules import Finish
from insurgency.rules.ruleset import EndingKey
from operations.features.advisors.forecast.reading.length import end_in_sight
from operations.models import Phase
from operations.reading.endings import offers, public_gauges, result_of, secret_gauges
from operations.reading.leaders import leaders_of
from operations.reading.position import TribeRow, tribe_rows
from operations.reading.status import status_of
from operations.state.scene import Scene
from tribes.names import local

from .access import scene_after


class Seat(Schema):
    name: str
    role: Literal["gm", "player", "spectator"]
    ready: bool
    is_away: bool
    away_until: datetime | None = Field(description="The end of this player's present or last absence.")


class Tribe(Schema):
    key: str
    name: str
    population: int
    insurgency: int
    band: str
    cells: int
    cell_limit: int
    neighbours: list[str]
    scouted: bool
    checkpoint_gone: bool


class Cell(Schema):
    key: str
    name: str
    home: str | None
    leader: str | None = Field(description="A seat's name. Null where leaders are not in play.")


class Squads(Schema):
    ground: int
    aerial: int


class Watchers(Schema):
    capacity: int
    squads: Squads


class Ending(Schema):
    key: EndingKey
    limit: int = Field(description="For the GM's own ending, how many parts its condition has.")
    now: int = Field(description="Where the number stands that `limit` is set for.")
    secret: bool
    words: str


class Result(Schema):
    finish: Finish
    resistance_wins: bool
    secret: bool
    how: str


class EndInSight(Schema):
    finish: Finish = Field(description="How most of the trial games ended.")
    by_round: int
    ended: int = Field(description="How many of the trial games were over by the end of that round.")
    games: int


class Campaign(Schema):
    id: int
    name: str
    round: int
    phase: Phase
    step: int = Field(description="Rises whenever play moves. Send it along to act on this moment alone.")
    revision: int = Field(description="Changes whenever something does that this seat may see.")
    status: str
    working: bool = Field(description="A phase has been asked for, and will run in a moment.")
    ended: bool
    paused: bool
    deadline: datetime | None
    disinformation: bool
    tribes: list[Tribe]
    cells: list[Cell]
    ready: bool = Field(description="Whether the calling seat has marked itself ready.")
    seat: Seat
    seats: list[Seat]
    actions: list[str] = Field(description="What this seat may do now.")
    watchers: Watchers | None = Field(description="For the GM, and for all once everything is revealed.")
    endings: list[Ending] = Field(description="The secret ones are there only where `watchers` is.")
    end_in_sight: EndInSight | None = Field(description="For the GM, when the end looks two rounds away.")
    reached: list[Result] = Field(description="What the campaign could end by now, until that is answered.")
    result: Result | None = Field(description="Who has won and how, once the campaign has ended.")


def campaign_of(scene: Scene) -> Campaign:
    side, position = scene.watchers, scene.position
    leaders = {key: leader.name for key, leader in leaders_of(scene).items()}
    return Campaign(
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
            Cell(key=key, name=scene.names.cell(key), home=home, leader=leaders.get(key))
            for key, home in position.cells.items()
        ],
        ready=scene.viewer.own_seat.ready,
        seat=Seat.model_validate(scene.viewer.own_seat),
        seats=[Seat.model_validate(seat) for seat in scene.seats],
        actions=sorted(scene.actions),
        watchers=Watchers.model_validate(side) if side else None,
        endings=[
            Ending(key=g.ending.key, limit=g.limit, now=g.now, secret=secret, words=g.terms)
            for secret, gauges in ((False, public_gauges(scene)), (True, secret_gauges(scene)))
            for g in gauges
        ],
        end_in_sight=EndInSight.model_validate(near) if (near := end_in_sight(scene)) else None,
        reached=[] if scene.campaign.ended else [Result.model_validate(each) for each in offers(scene)],
        result=Result.model_validate(result) if (result := result_of(scene)) else None,
    )


def _tribe(row: TribeRow) -> Tribe:
    return Tribe(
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


def campaign_after(scene: Scene) -> Campaign:
    return campaign_of(scene_after(scene))
