"""At the table: dice, the mission's scene, and the discussions."""

from typing import Annotated

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Query, Router

from insurgency.rules import Band, WatcherOperationType
from operations.features.by_post.talk import rooms
from operations.features.by_post.talk.services import say
from operations.features.missions import services as missions
from operations.features.missions.actions import ACTIONS
from operations.features.missions.actions.base import Actor
from operations.features.missions.briefing import Briefing, briefing_of
from operations.features.missions.rolling import roll_dice
from operations.features.missions.table import table_of
from operations.reading.plans import sealed_lines
from operations.state import policy
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.models import Role
from tribes.names import local
from tribes.viewers import Audience

from . import schemas as s
from .access import CampaignId, acts, scene_after, scene_in, seat_in
from .planning import order_of
from .routing import route

router = Router(tags=["At the table"])


@route(router, "POST", "/rolls", s.Roll)
@acts
def roll(request: HttpRequest, campaign_id: CampaignId, sent: s.Notation) -> s.Roll:
    """Roll dice, a pool or a skill into the mission's log, or push. Only the GM can roll in secret."""
    return s.Roll(**roll_dice(seat_in(request, campaign_id), sent.notation)._asdict())


@route(router, "GET", "/mission", s.Mission)
def mission(request: HttpRequest, campaign_id: CampaignId) -> s.Mission:
    """The scene, and what this seat can do in it."""
    return _mission(scene_in(request, campaign_id))


def _mission(scene: Scene) -> s.Mission:
    policy.PLAY_MISSION.require(scene, scene.viewer)
    table = table_of(scene.events(), scene.number)

    def offers(key: str) -> list[s.MissionOffer]:
        actor = Actor.of(table, key, scene.viewer.own_seat, scene.seats)
        return [
            s.MissionOffer(action=name, label=str(action.label), fields=action.defaults(actor))
            for name, action in ACTIONS.items()
            if action.records and action.needs_unit == bool(key) and action.is_offered(actor)
        ]

    own = [line for line in sealed_lines(scene, Role.PLAYER) if line.order.for_cells.is_mission]
    return s.Mission(
        order=order_of(scene, own[0]) if own else None,
        briefing=_briefing(briefing) if (briefing := briefing_of(scene)) else None,
        length=len(table.log),
        units=[
            s.Unit(key=key, name=u.name, hostile=u.hostile, offers=offers(key))
            for key, u in table.units.items()
        ],
        offers=offers(""),
        log=[record.happening.words(scene.names) for record in table.log if not record.undone],
    )


def _briefing(briefing: Briefing) -> s.Briefing:
    def titled(part: Band | WatcherOperationType) -> s.Titled:
        return s.Titled(title=local(part.name), words=local(part.description))

    return s.Briefing(
        operation=local(briefing.operation.description),
        mood=titled(briefing.band),
        helpers=[helper.name for helper in briefing.helpers],
        stakes={stake.result: s.Titled(title=stake.name, words=stake.words) for stake in briefing.stakes},
        watchers=titled(briefing.watchers.operation) if briefing.watchers else None,
        complication=[s.Titled(**twist._asdict()) for twist in briefing.complication],
    )


@route(router, "POST", "/mission/undo", s.Mission)
@acts
def undo_in_mission(request: HttpRequest, campaign_id: CampaignId, sent: s.MissionUndo) -> s.Mission:
    """Take back the last step."""
    missions.undo_step(seat := seat_in(request, campaign_id), sent.length)
    return _mission(scene_after(seat))


@route(router, "POST", "/mission", s.Mission)
@acts
def act_in_mission(request: HttpRequest, campaign_id: CampaignId, sent: s.MissionAction) -> s.Mission:
    """Take one of the actions on offer. A field that is left out keeps its default."""
    scene = scene_in(request, campaign_id)
    seat, table = scene.viewer.own_seat, table_of(scene.events(), scene.number)
    policy.PLAY_MISSION.require(scene, scene.viewer)
    if (action := ACTIONS.get(sent.action)) is None or not action.records:
        raise Refused("invalid", _("There is no such action."))
    actor = Actor.of(table, sent.unit, seat, scene.seats, str(sent.fields.get("item", "")))
    defaults = action.defaults(actor) if action.is_for(actor) else sent.fields
    if unknown := sent.fields.keys() - {"item", *defaults}:
        raise Refused("invalid", _("This action has no field %(name)s."), name=min(unknown))
    fields = defaults | {f"initial-{name}": value for name, value in defaults.items()} | sent.fields
    missions.act(seat, sent.action, sent.unit, fields)
    return _mission(scene_after(seat))


@route(router, "GET", "/talk/{room}", s.Talk)
def talk(
    request: HttpRequest,
    campaign_id: CampaignId,
    room: s.Room,
    before: Annotated[s.Count | None, Query()] = None,
    read: Annotated[s.Count | None, Query(description="The last remark that you have read.")] = None,
) -> s.Talk:
    """The latest remarks of a discussion, or those before a number."""
    viewer = scene_in(request, campaign_id).viewer
    if room not in policy.rooms_of(viewer):
        raise policy.other_seat()
    page = rooms.room(viewer, Audience(room), before)
    return s.Talk(
        remarks=[s.Remark.model_validate(remark) for remark in page.remarks],
        has_earlier=page.has_earlier,
        unread=rooms.count_unread(viewer, page.key, read or 0),
    )


@route(router, "POST", "/talk/{room}", s.Remark)
@acts
def post_remark(request: HttpRequest, campaign_id: CampaignId, room: s.Room, sent: s.Said) -> s.Remark:
    return s.Remark.model_validate(say(seat_in(request, campaign_id), room, sent.text))
