"""Decides who is told of each event."""

from collections.abc import Iterator

from operations.events.admission import NewcomerWaits
from operations.events.campaigns import (
    BackupRestored,
    CampaignRestored,
    CampaignResumed,
    SeatLinkMade,
    SeatRegained,
)
from operations.events.corrections import Undone
from operations.events.deadlines import DeadlineChanged
from operations.events.happening import Happening
from operations.events.leaders import PartReopened
from operations.events.phases import Executed, PlansSealed, RecordsKept, UnrestRolled
from operations.features.by_post.deadlines.services import runs_by_itself
from operations.models import Notice, Phase
from operations.state.game import Game
from tribes.models import Role, Seat

from . import delivery, reminders
from .outbox import awaited, everyone, nudge_delivery, tell


def react(game: Game, happening: Happening) -> None:
    match happening:
        case UnrestRolled() if game.in_planning:
            reminders.plan_reminder(game)
            sides = [seat for seat in everyone(game) if seat.role != Role.SPECTATOR and not seat.is_away]
            tell(game, Notice.Kind.PLANNING, sides)
        case PartReopened(seats=numbers):
            tell(game, Notice.Kind.OVERRULED, [seat for seat in awaited(game) if seat.number in numbers])
        case DeadlineChanged(host_slept=True):
            reminders.move_reminder(game)
            tell(game, Notice.Kind.MORE_TIME, awaited(game))
        case DeadlineChanged() | CampaignResumed() | CampaignRestored():
            reminders.move_reminder(game)
        case PlansSealed() if game.rolls_by_hand(Phase.EXECUTION):
            tell(game, Notice.Kind.AWAITED, _whoever_manages(game))
        # A GM who has just typed in the dice needs no notice.
        case Executed(typed=False) if not runs_by_itself(game):
            tell(game, Notice.Kind.AWAITED, _whoever_manages(game))
        case RecordsKept():
            tell(game, Notice.Kind.REPORT, everyone(game), of=happening)
        case Undone():
            tell(game, Notice.Kind.UNDO, everyone(game), of=happening)
            if game.in_planning:
                reminders.plan_reminder(game)
        case NewcomerWaits():
            asked = Role.PLAYER if game.has_seated_players else Role.GM
            tell(
                game, Notice.Kind.SEAT, [seat for seat in everyone(game) if seat.role == asked], of=happening
            )
        case SeatLinkMade(name=name) | SeatRegained(after=name):
            tell(game, Notice.Kind.SEAT, [seat for seat in everyone(game) if seat.name == name], of=happening)
        case BackupRestored():
            reminders.move_reminder(game)
            # Waiting notices are dropped, since they may have been sent after the backup was taken.
            game.campaign.notices.filter(state=Notice.State.WAITING).update(state=Notice.State.DROPPED)
            if not game.state.ended:
                tell(game, Notice.Kind.RESTORE, everyone(game), of=happening)


def _whoever_manages(game: Game) -> Iterator[Seat]:
    seats = [seat for seat in everyone(game) if seat.manages]
    yield from [seat for seat in seats if seat.role == Role.GM] or seats


def sweep_the_outbox() -> None:
    reminders.sweep_reminders()
    delivery.prune()
    delivery.follow_the_clock_back()
    if delivery.due().exists():
        nudge_delivery()
