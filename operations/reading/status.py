"""The round, the phase, who is awaited, and the one thing that this viewer can do next."""

from dataclasses import dataclass
from datetime import datetime

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from operations.models import Phase
from operations.state.scene import Scene
from tribes.models import Role

_STAGES = {
    Phase.INSURGENCY: 1,
    Phase.PLANNING: 2,
    Phase.EXECUTION: 3,
    Phase.MISSION: 3,
    Phase.RECORDS: 4,
    Phase.CLOSED: 4,
}


@dataclass(frozen=True)
class Action:
    label: str
    url: str
    post: bool = False


@dataclass(frozen=True)
class Status:
    number: int
    stage: int
    awaited: str
    action: Action | None = None
    # A worker has been asked to run the phase.
    working: bool = False
    deadline: datetime | None = None


def status_of(scene: Scene) -> Status:
    stage = _STAGES[scene.phase]
    if scene.campaign.ended:
        return Status(
            scene.number,
            stage,
            _("The campaign has ended."),
            Action(_("Read its history"), scene.viewer.url("history")),
        )
    if scene.campaign.clock_held:
        return Status(scene.number, stage, *_held(scene))
    asked = scene.campaign.phase_requests.filter(step=scene.campaign.step, done_at=None)
    # A round is seen closed if its records were kept while this page was being drawn.
    if scene.phase == Phase.CLOSED or asked.exists():
        return Status(
            scene.number,
            stage,
            _("The round is waiting for the server. It will go on by itself."),
            working=True,
        )
    awaited, action = _planning(scene) if scene.phase == Phase.PLANNING else _rolling(scene)
    return Status(scene.number, stage, awaited, action, deadline=scene.deadline)


def _held(scene: Scene) -> tuple[str, Action | None]:
    viewer = scene.viewer
    if viewer.manages:
        start = Action(_("Start the clock"), viewer.url("start-clock"), post=True)
        return _("The clock is held. Nothing moves on until you start it."), start
    if scene.has_gm:
        awaited = _("The clock is held. Nothing moves on until the GM starts it.")
    else:
        awaited = _("The clock is held. Nothing moves on until the organiser starts it.")
    return awaited, _planning(scene)[1] if scene.phase == Phase.PLANNING else None


def _planning(scene: Scene) -> tuple[str, Action | None]:
    empty = {Role.PLAYER: _("the Resistance"), Role.GM: _("the Watchers")}
    sides = scene.awaited_sides
    viewer = scene.viewer
    named = {
        role: [pgettext("waiting for", "you") if seat == viewer.seat else seat.name for seat in seats]
        for role, seats in sides.items()
    }
    names = [name for role, seated in named.items() for name in seated or [empty[role]]]
    listed = get_text_list(names, _("and"))
    awaited = _("Waiting for %(names)s.") % {"names": listed} if names else _("Both sides are ready.")
    if not viewer.plays:
        return awaited, None
    if viewer.is_gm and scene.is_locked:
        return awaited, Action(_("Take down a spoken plan"), viewer.url("spoken-plan"))
    if scene.campaign.on_autopilot(viewer.role) or (viewer.seat and viewer.seat.ready):
        label = _("Review your plan")
    else:
        label = _("Plan for the Watchers") if viewer.is_gm else _("Plan the operations")
    return awaited, Action(label, viewer.url("plan"))


def _rolling(scene: Scene) -> tuple[str, Action | None]:
    viewer = scene.viewer
    by_hand = scene.rolls_by_hand()
    if scene.phase == Phase.INSURGENCY:
        action = Action(
            _("Roll unrest"), viewer.url("run-phase", Phase.INSURGENCY, scene.campaign.step), post=True
        )
        if by_hand:
            action = Action(_("Type in the unrest dice"), viewer.url("unrest-dice"))
        return _("Waiting for anyone on either side to roll unrest."), action if viewer.plays else None
    if scene.phase == Phase.EXECUTION and by_hand:
        action = Action(_("Type in the dice"), viewer.url("execution-dice"))
        return _("Waiting for the GM to roll the operations."), action if viewer.is_gm else None
    if scene.phase == Phase.EXECUTION:
        # The seal asks for execution by itself, so the round rests here only after an undo.
        action = Action(
            _("Roll the operations"), viewer.url("run-phase", Phase.EXECUTION, scene.campaign.step), post=True
        )
        return _("Waiting for the operations to be rolled."), action if viewer.manages else None
    return _mission(scene) if scene.phase == Phase.MISSION else _records(scene)


def _mission(scene: Scene) -> tuple[str, Action | None]:
    viewer, awaited = scene.viewer, _("Waiting for the players' mission to be played.")
    if viewer.is_gm:
        return awaited, Action(_("Enter the outcome"), viewer.url("execution"))
    return awaited, Action(_("Go to the mission"), viewer.url("mission")) if viewer.is_player else None


def _records(scene: Scene) -> tuple[str, Action | None]:
    viewer = scene.viewer
    if scene.has_gm:
        action = Action(_("Review the changes"), viewer.url("execution"))
        return _("Waiting for the GM to keep the records."), action if viewer.is_gm else None
    # Without a GM they are kept unasked, so the round rests here only after an undo.
    url = viewer.url("run-phase", Phase.RECORDS, scene.campaign.step)
    action = Action(_("Keep the records"), url, post=True)
    return _("Waiting for the organiser to keep the records."), action if viewer.manages else None
