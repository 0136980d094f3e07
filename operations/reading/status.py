from dataclasses import dataclass
from datetime import datetime

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from operations.events.deadlines import ClockPaused
from operations.models import Phase
from operations.state import policy
from operations.state.scene import Scene
from operations.state.situation import is_awaited
from tribes.models import Role


@dataclass(frozen=True)
class Status:
    number: int
    phase: str
    awaited: str
    your_move: bool = False
    deadline: datetime | None = None
    paused: bool = False


def status_of(scene: Scene) -> Status:
    campaign = scene.campaign
    phase = _("Mission") if scene.phase == Phase.MISSION else str(scene.phase.label)
    your_move = bool(move_of(scene))
    if campaign.ended:
        return Status(last_round_of(scene), _("Ended"), _("The campaign has ended."))
    if pause := scene.pause:
        # A weekly deadline follows the calendar again after the pause, so no remaining time is promised.
        told = ClockPaused() if campaign.deadline_days else pause
        return Status(scene.number, phase, told.words(scene.names), paused=True)
    if campaign.clock_held:
        return Status(scene.number, phase, _held(scene), your_move)
    if scene.is_working or scene.is_overdue:
        return Status(scene.number, phase, _("The round is waiting for the server. It will go on by itself."))
    awaited = _planning(scene) if scene.phase == Phase.PLANNING else _rolling(scene)
    return Status(scene.number, phase, awaited, your_move, scene.deadline)


def move_of(scene: Scene) -> str:
    """Say what the round needs this viewer to do now. The answer is empty if it does not wait for them."""
    campaign, seat = scene.campaign, scene.viewer.seat
    if seat is None or campaign.ended:
        return ""
    if campaign.clock_held:
        return _("Start the clock") if policy.START_CLOCK(scene.viewer) and not scene.pause else ""
    if scene.is_working or scene.is_overdue or not is_awaited(campaign, scene.phase, seat):
        return ""
    return {
        Phase.INSURGENCY: _("Roll unrest"),
        Phase.PLANNING: _("Make your plan"),
        Phase.EXECUTION: _("Roll the operations"),
        Phase.MISSION: _("Enter the mission's outcome"),
    }.get(scene.phase) or _("Publish the report")


def last_round_of(scene: Scene) -> int:
    """If the campaign ended before its last round began, that round counts only if it is the only one."""
    campaign, number = scene.campaign, scene.number
    unplayed = campaign.ended and scene.phase == Phase.INSURGENCY
    return number - (unplayed and campaign.rounds.filter(number=number - 1).exists())


def _held(scene: Scene) -> str:
    if policy.START_CLOCK(scene.viewer):
        return _("The clock is held. Nothing moves on until you start it.")
    if scene.has_gm:
        return _("The clock is held. Nothing moves on until the GM starts it.")
    return _("The clock is held. Nothing moves on until the organiser starts it.")


def _planning(scene: Scene) -> str:
    names: list[str] = []
    for role, seats in scene.awaited_sides.items():
        seated = [
            pgettext("waiting for", "you") if seat == scene.viewer.seat else seat.name for seat in seats
        ]
        names += seated or [_("the Watchers") if role == Role.GM else _("the Resistance")]
    if not names:
        return _("Both sides are ready.")
    return _("Waiting for %(names)s.") % {"names": get_text_list(list(names), _("and"))}


def _rolling(scene: Scene) -> str:
    if scene.phase == Phase.INSURGENCY:
        return _("Waiting for anyone on either side to roll unrest.")
    if scene.phase == Phase.EXECUTION:
        by_hand = scene.rolls_by_hand()
        return (
            _("Waiting for the GM to roll the operations.")
            if by_hand
            else _("Waiting for the operations to be rolled.")
        )
    if scene.phase == Phase.MISSION:
        return _("Waiting for the mission to be played.")
    if scene.has_gm:
        return _("Waiting for the GM to publish the report.")
    return _("Waiting for the organiser to publish the report.")


def is_never_played(number: int, scene: Scene) -> bool:
    return number == scene.number and last_round_of(scene) < number
