"""At the table: dice, the mission's scene, and the discussions."""

from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any

from ninja import Field, Query, Router
from pydantic import AliasChoices

from operations.features.by_post.talk import reading as discussions
from operations.features.by_post.talk.services import say
from operations.features.missions import services as missions
from operations.features.missions.actions import ACTIONS
from operations.features.missions.actions.base import Actor
from operations.features.missions.reading.briefing import briefing_of
from operations.features.missions.rolling import roll_dice
from operations.models.talk import MAX_REMARK
from operations.reading.plans import sealed_lines
from operations.state import policy
from operations.state.scene import Scene
from tribes.models import Role

from .fields import Count, Local, Name, Room, Sent, Shown, examples, source
from .planning import Order, order_of
from .routing import route

router = Router(tags=["At the table"])


class Notation(Sent):
    model_config = examples({"notation": "2d6"}, {"notation": "3b 2s 1g"}, {"notation": "push"})

    notation: str = Field(max_length=200, pattern=r"^[^\x00]*$")


class Roll(Shown):
    total: int = Field(description="Of a pool, its successes.")
    faces: list[int]
    notation: str
    label: str
    words: str = Field(description="Of a pool, its lines in the log, with the dice by colour and any cost.")
    secret: bool


@route(router, "POST", "/rolls")
def roll(scene: Scene, sent: Notation) -> Roll:
    """Roll dice, a pool or a skill into the mission's log, or push. Only the GM can roll in secret."""
    return Roll.model_validate(roll_dice(scene.viewer.own_seat, sent.notation))


class MissionAction(Sent):
    model_config = examples({"action": "note", "fields": {"text": "The fence is down."}})

    action: Name
    unit: Name = ""
    fields: dict[Name, bool | int | Annotated[str, Field(max_length=2000)] | list[Name]] = {}


class MissionOffer(Shown):
    action: str
    label: str
    fields: dict[str, Any] = Field(description="Each field with its default.")


class Unit(Shown):
    key: str
    name: str
    hostile: bool
    offers: list[MissionOffer]


class Titled(Shown):
    title: Local = Field(validation_alias=AliasChoices("title", "name"))
    words: Local = Field(validation_alias=AliasChoices("words", "description"))


class Briefing(Shown):
    operation: Local = source("briefing.operation.description")
    mood: Titled = source("briefing.band")
    helpers: list[str]
    stakes: dict[str, Titled] = Field(description="By the outcome.")
    watchers: Titled | None = Field(description="Their operation in this habitat, for the GM.")
    complication: list[Titled] = source("briefing.complication", description="For whoever runs the mission.")


class MissionUndo(Sent):
    model_config = examples({"length": 1})

    length: Count = Field(description="As the mission gave it. Refused if a step has been taken since.")


class Mission(Shown):
    order: Order | None
    briefing: Briefing | None
    length: int = Field(description="Of the log, counting what was taken back.")
    units: list[Unit]
    offers: list[MissionOffer]
    log: list[str]


@route(router, "GET", "/mission")
def mission(scene: Scene) -> Mission:
    """The scene, and what this seat can do in it."""
    policy.PLAY_MISSION.require(scene, scene.viewer)
    seated = Actor.of(scene, scene.viewer.own_seat)

    def offers(key: str) -> list[MissionOffer]:
        actor = replace(seated, key=key)
        return [
            MissionOffer(action=name, label=str(action.label), fields=action.defaults(actor))
            for name, action in ACTIONS.items()
            if action.records and action.needs_unit == bool(key) and action.is_offered(actor)
        ]

    own = [line for line in sealed_lines(scene, Role.PLAYER) if line.order.for_cells.is_mission]
    return Mission(
        order=order_of(scene, own[0]) if own else None,
        briefing=_briefing(scene),
        length=len(seated.table.log),
        units=[
            Unit(key=key, name=u.name, hostile=u.hostile, offers=offers(key))
            for key, u in seated.table.units.items()
        ],
        offers=offers(""),
        log=[record.happening.words(scene.names) for record in seated.table.log if not record.undone],
    )


def _briefing(scene: Scene) -> Briefing | None:
    if (briefing := briefing_of(scene)) is None:
        return None
    return Briefing.of(
        briefing=briefing,
        helpers=[helper.name for helper in briefing.helpers],
        stakes={stake.result: stake for stake in briefing.stakes},
        watchers=briefing.watchers and briefing.watchers.operation,
    )


@route(router, "POST", "/mission/undo", then=mission)
def undo_in_mission(scene: Scene, sent: MissionUndo) -> None:
    """Take back the last step."""
    missions.undo_step(scene.viewer.own_seat, sent.length)


@route(router, "POST", "/mission", then=mission)
def act_in_mission(scene: Scene, sent: MissionAction) -> None:
    """Take one of the actions on offer. A field that is left out keeps its default."""
    missions.act_with_defaults(scene.viewer.own_seat, sent.action, sent.unit, sent.fields)


class Said(Sent):
    model_config = examples({"text": "Who takes the cats?"})

    text: str = Field(min_length=1, max_length=MAX_REMARK)


class Remark(Shown):
    number: int
    author: str
    round: int
    text: str
    at: datetime


class Talk(Shown):
    remarks: list[Remark]
    has_earlier: bool
    unread: int = Field(description="How many remarks others have posted after the one given as `read`.")


@route(router, "GET", "/talk/{room}")
def talk(
    scene: Scene,
    room: Room,
    before: Annotated[Count | None, Query()] = None,
    read: Annotated[Count | None, Query(description="The last remark that you have read.")] = None,
) -> Talk:
    """The latest remarks of a discussion, or those before a number."""
    page = discussions.room(scene.viewer, room, before)
    unread = discussions.count_unread(scene.viewer, page.key, read or 0)
    return Talk.of(remarks=page.remarks, has_earlier=page.has_earlier, unread=unread)


@route(router, "POST", "/talk/{room}")
def post_remark(scene: Scene, room: Room, sent: Said) -> Remark:
    return Remark.model_validate(say(scene.viewer.own_seat, room, sent.text))
