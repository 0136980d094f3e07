"""The players as a team: leaders, the vote on the mission, absence, and what is new."""

from datetime import date, datetime

from ninja import Field, Router

from insurgency.rules import PLAYERS_CELL
from insurgency.rules.ruleset import MAX_CELLS
from operations.features.by_post.news import news_since
from operations.models.orders import WrittenOrder
from operations.play import leading, returning, voting
from operations.reading.options import cell_keys
from operations.reading.team import Team
from operations.state import policy
from operations.state.scene import Scene
from tribes.models.valley import MAX_CELL_NAME

from .access import scene_after
from .campaigns import campaign_of
from .fields import CellNames, Count, Name, Note, Sent, Shown, examples, source
from .routing import route

router = Router(tags=["The players as a team"])


class Proposal(Shown):
    operation: str = source("line.order.type")
    habitat: str = source("line.order.habitat")
    note: str = source("line.order.note")
    backers: list[str]
    in_plan: bool = source("is_in_the_plan")


class Replaced(Shown):
    cells: CellNames
    words: str


class Part(Shown):
    cells: CellNames = source("team.own_cells", description="Those that this player leads.")
    idle_cells: CellNames = source("team.idle")
    to_name: list[str] = Field(description="New cells that wait for a name from this player.")
    proposals: list[Proposal] = source("team.proposals")
    replaced: list[Replaced] = Field(description="This player's choices that a teammate has replaced.")


class Vote(Sent):
    model_config = examples({"operation": "reconnaissance", "habitat": "cat"})

    operation: Name = ""
    habitat: Name = ""
    note: Note = Field(default="", description="It counts only with a new proposal.")
    round: Count | None = None


class Answer(Sent):
    model_config = examples({"put_back": True})

    put_back: bool
    cells: list[Name] | None = Field(default=None, max_length=MAX_CELLS + 1, description="By default, all.")


class Leaders(Sent):
    model_config = examples({"wanted": True})

    wanted: bool


class Gift(Sent):
    model_config = examples({"cell": "badger-1", "to": "Player 2"})

    cell: Name
    to: str = Field(max_length=150, description="A player's name.")


class CellName(Sent):
    model_config = examples({"cell": "badger-1", "name": "Night Shift"})

    cell: Name
    name: str = Field(max_length=MAX_CELL_NAME, pattern=r"^[^\x00-\x1f]*$")


class Away(Sent):
    model_config = examples({"back_on": None})

    back_on: date | None = Field(description="A day within a year. Null means that the player is back.")


class News(Shown):
    since: datetime
    news: list[str]


@route(router, "GET", "/part")
def part(scene: Scene) -> Part:
    """This player's part of the plan: their cells, the vote, and what teammates have replaced."""
    if not policy.READ_PLAYERS_SECRETS(scene.viewer):
        raise policy.other_seat()
    team = Team(scene)
    to_name = [new.name for new in team.unnamed]
    return Part.of(names=scene.names, team=team, to_name=to_name, replaced=team.replaced)


@route(router, "POST", "/vote", then=part)
def vote(scene: Scene, sent: Vote) -> None:
    """Back a mission, and propose it if it is new. An empty body withdraws the vote."""
    order = WrittenOrder(sent.operation, sent.habitat, (PLAYERS_CELL,), note=sent.note.strip())
    number = scene.number if sent.round is None else sent.round
    voting.vote(scene.viewer.own_seat, number, order if sent.operation or sent.habitat else None)


@route(router, "POST", "/part/answer", then=part)
def answer(scene: Scene, sent: Answer) -> None:
    """Put back your own orders where teammates have replaced them, or keep theirs."""
    service = returning.put_back if sent.put_back else returning.keep_their_orders
    service(scene.viewer.own_seat, scene.number, None if sent.cells is None else cell_keys(scene, sent.cells))


@route(router, "PUT", "/leaders", then=campaign_of)
def share(scene: Scene, sent: Leaders) -> None:
    """Share the cells out evenly, moving as few as possible, or play without leaders and votes."""
    (leading.share_out if sent.wanted else leading.do_without_leaders)(scene.viewer.own_seat)


@route(router, "POST", "/leaders/gift", then=campaign_of)
def give(scene: Scene, sent: Gift) -> None:
    """Give away a cell of your own, or one whose leader is away."""
    policy.LEAD_CELLS.require(scene, scene.viewer)
    heir = leading.player_called(scene, sent.to)
    leading.give_cell(scene.viewer.own_seat, cell_keys(scene, [sent.cell])[0], heir.number)


@route(router, "PUT", "/cell-name", then=campaign_of)
def name_cell(scene: Scene, sent: CellName) -> None:
    """Name a cell. An empty name keeps the present one."""
    leading.name_cell(scene.viewer.own_seat, cell_keys(scene, [sent.cell])[0], sent.name.strip())


@route(router, "PUT", "/away", then=campaign_of)
def away(scene: Scene, sent: Away) -> None:
    """Until that day this player is neither awaited nor reminded."""
    returning.be_away(scene.viewer.own_seat, sent.back_on)


@route(router, "POST", "/news")
def news(scene: Scene) -> News:
    """What has changed in the plan and the valley since this player last looked. It counts as a look."""
    since = returning.catch_up(scene.viewer.own_seat)
    return News(since=since, news=news_since(scene_after(scene), since))
