"""A campaign as the API shows it, which is the answer to most calls."""

from datetime import datetime
from typing import Literal

from ninja import Field

from insurgency.rules import Finish
from insurgency.rules.ruleset import EndingKey
from operations.features.advisors.forecast.reading.length import end_in_sight
from operations.models import Phase
from operations.reading.endings import offers, public_gauges, result_of, secret_gauges
from operations.reading.leaders import leaders_of
from operations.reading.position import tribe_rows
from operations.reading.status import status_of
from operations.state.scene import Scene

from .fields import Local, Shown, source


class Seat(Shown):
    name: str
    role: Literal["gm", "player", "spectator"]
    ready: bool
    is_away: bool
    away_until: datetime | None = Field(description="The end of this player's present or last absence.")


class Tribe(Shown):
    key: str = source("habitat.key")
    name: Local = source("habitat.name")
    population: int
    insurgency: int
    band: Local = source("band.name")
    cells: int
    cell_limit: int = source("limit")
    neighbours: list[str] = source("habitat.neighbours")
    scouted: bool
    checkpoint_gone: bool = source("abandoned")


class Cell(Shown):
    key: str
    name: str
    home: str | None
    leader: str | None = Field(description="A seat's name. Null where leaders are not in play.")


class Squads(Shown):
    ground: int
    aerial: int


class Watchers(Shown):
    capacity: int
    squads: Squads


class Ending(Shown):
    key: EndingKey
    limit: int = Field(description="For the GM's own ending, how many parts its condition has.")
    now: int = Field(description="Where the number stands that `limit` is set for.")
    secret: bool
    words: str


class Result(Shown):
    finish: Finish
    resistance_wins: bool
    secret: bool
    how: str


class EndInSight(Shown):
    finish: Finish = Field(description="How most of the trial games ended.")
    by_round: int
    ended: int = Field(description="How many of the trial games were over by the end of that round.")
    games: int


class Campaign(Shown):
    id: int = source("scene.campaign.pk")
    name: str = source("scene.campaign.name")
    round: int = source("scene.number")
    phase: Phase = source("scene.phase")
    step: int = Field(description="Rises whenever play moves. Send it along to act on this moment alone.")
    revision: int = Field(description="Changes whenever something does that this seat may see.")
    status: str
    working: bool = Field(description="A phase has been asked for, and will run in a moment.")
    ended: bool = source("scene.campaign.ended")
    paused: bool = source("scene.campaign.clock_held")
    deadline: datetime | None = source("scene.deadline")
    disinformation: bool = source("scene.position.disinformation")
    tribes: list[Tribe]
    cells: list[Cell]
    ready: bool = Field(description="Whether the calling seat has marked itself ready.")
    seat: Seat = source("scene.viewer.seat")
    seats: list[Seat] = source("scene.seats")
    actions: list[str] = Field(description="What this seat may do now.")
    watchers: Watchers | None = Field(description="For the GM, and for all once everything is revealed.")
    endings: list[Ending] = Field(description="The secret ones are there only where `watchers` is.")
    end_in_sight: EndInSight | None = Field(description="For the GM, when the end looks two rounds away.")
    reached: list[Result] = Field(description="What the campaign could end by now, until that is answered.")
    result: Result | None = Field(description="Who has won and how, once the campaign has ended.")


def campaign_of(scene: Scene) -> Campaign:
    leaders = {key: leader.name for key, leader in leaders_of(scene).items()}
    return Campaign.of(
        scene=scene,
        step=scene.campaign.step,
        revision=scene.viewer.revision,
        status=status_of(scene).awaited,
        working=scene.is_working,
        tribes=tribe_rows(scene),
        cells=[
            Cell(key=key, name=scene.names.cell(key), home=home, leader=leaders.get(key))
            for key, home in scene.position.cells.items()
        ],
        ready=scene.viewer.own_seat.ready,
        actions=sorted(scene.actions),
        watchers=scene.watchers,
        endings=[
            Ending(key=g.ending.key, limit=g.limit, now=g.now, secret=secret, words=g.terms)
            for secret, gauges in ((False, public_gauges(scene)), (True, secret_gauges(scene)))
            for g in gauges
        ],
        end_in_sight=end_in_sight(scene),
        reached=[] if scene.campaign.ended else offers(scene),
        result=result_of(scene),
    )
