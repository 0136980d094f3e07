"""The players as a team: leaders, the vote on the mission, absence, and what is new."""

from datetime import date, datetime

from ninja import Field, Router, Schema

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
from .campaigns import Campaign, campaign_after
from .fields import Count, Name, Note, Sent, examples
from .routing import route

router = Router(tags=["The players as a team"])


class Proposal(Schema):
    operation: str
    habitat: str
    note: str
    backers: list[str]
    in_plan: bool


class Replaced(Schema):
    cells: list[str]
    words: str


class Part(Schema):
    cells: list[str] = Field(description="Those that this player leads.")
    idle_cells: list[str]
    to_name: list[str] = Field(description="New cells that wait for a name from this player.")
    proposals: list[Proposal]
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


class News(Schema):
    since: datetime
    news: list[str]


def _part(scene: Scene) -> Part:
    team, name = Team(scene), scene.names.cell
    return Part(
        cells=list(map(name, team.own_cells)),
        idle_cells=list(map(name, team.idle)),
        to_name=[new.name for new in team.unnamed],
        proposals=[
            Proposal(
                operation=each.line.order.type,
                habitat=each.line.order.habitat,
                note=each.line.order.note,
                backers=each.backers,
                in_plan=each.is_in_the_plan,
            )
            for each in team.proposals
        ],
        replaced=[Replaced(cells=list(map(name, each.cells)), words=each.words) for each in team.replaced],
    )


@route(router, "GET", "/part")
def part(scene: Scene) -> Part:
    """This player's part of the plan: their cells, the vote, and what teammates have replaced."""
    if not policy.READ_PLAYERS_SECRETS(scene.viewer):
        raise policy.other_seat()
    return _part(scene)


@route(router, "POST", "/vote")
def vote(scene: Scene, sent: Vote) -> Part:
    """Back a mission, and propose it if it is new. An empty body withdraws the vote."""
    order = WrittenOrder(sent.operation, sent.habitat, (PLAYERS_CELL,), note=sent.note.strip())
    number = scene.number if sent.round is None else sent.round
    voting.vote(scene.viewer.own_seat, number, order if sent.operation or sent.habitat else None)
    return _part(scene_after(scene))


@route(router, "POST", "/part/answer")
def answer(scene: Scene, sent: Answer) -> Part:
    """Put back your own orders where teammates have replaced them, or keep theirs."""
    service = returning.put_back if sent.put_back else returning.keep_their_orders
    service(scene.viewer.own_seat, scene.number, None if sent.cells is None else cell_keys(scene, sent.cells))
    return _part(scene_after(scene))


@route(router, "PUT", "/leaders")
def share(scene: Scene, sent: Leaders) -> Campaign:
    """Share the cells out evenly, moving as few as possible, or play without leaders and votes."""
    (leading.share_out if sent.wanted else leading.do_without_leaders)(scene.viewer.own_seat)
    return campaign_after(scene)


@route(router, "POST", "/leaders/gift")
def give(scene: Scene, sent: Gift) -> Campaign:
    """Give away a cell of your own, or one whose leader is away."""
    policy.LEAD_CELLS.require(scene, scene.viewer)
    heir = leading.player_called(scene, sent.to)
    leading.give_cell(scene.viewer.own_seat, cell_keys(scene, [sent.cell])[0], heir.number)
    return campaign_after(scene)


@route(router, "PUT", "/cell-name")
def name_cell(scene: Scene, sent: CellName) -> Campaign:
    """Name a cell. An empty name keeps the present one."""
    leading.name_cell(scene.viewer.own_seat, cell_keys(scene, [sent.cell])[0], sent.name.strip())
    return campaign_after(scene)


@route(router, "PUT", "/away")
def away(scene: Scene, sent: Away) -> Campaign:
    """Until that day this player is neither awaited nor reminded."""
    returning.be_away(scene.viewer.own_seat, sent.back_on)
    return campaign_after(scene)


@route(router, "POST", "/news")
def news(scene: Scene) -> News:
    """What has changed in the plan and the valley since this player last looked. It counts as a look."""
    since = returning.catch_up(scene.viewer.own_seat)
    return News(since=since, news=news_since(scene_after(scene), since))
