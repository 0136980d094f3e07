from typing import Any

from django.dispatch import receiver

from tribes.models import Role

from ..campaigns.happenings import CampaignResumed
from ..deadlines.happenings import DeadlineChanged
from ..deadlines.services import is_planning, runs_by_itself
from ..game import Game
from ..mending.happenings import BackupRestored, CampaignRestored, Undone
from ..models import Notice, Phase
from ..phases.happenings import Executed, PlansSealed, RecordsKept, UnrestRolled
from ..phases.requests import rolled_by_hand
from ..signals import happened, sweeping
from . import delivery, reminders
from .outbox import everyone, nudge_delivery, tell


@receiver(happened, sender=UnrestRolled)
def planning_is_open(game: Game, **_: Any) -> None:
    if is_planning(game):
        reminders.plan_reminder(game)
        tell(game, Notice.Kind.PLANNING, [seat for seat in everyone(game) if seat.role != Role.SPECTATOR])


@receiver(happened, sender=DeadlineChanged)
@receiver(happened, sender=CampaignResumed)
@receiver(happened, sender=CampaignRestored)
@receiver(happened, sender=BackupRestored)
def move_the_reminder(game: Game, **_: Any) -> None:
    reminders.move_reminder(game)


@receiver(happened, sender=PlansSealed)
def dice_are_awaited(game: Game, **_: Any) -> None:
    if rolled_by_hand(game.campaign.real_dice, Phase.EXECUTION):
        _call_whoever_manages(game)


@receiver(happened, sender=Executed)
def the_rest_is_awaited(game: Game, happening: Executed, **_: Any) -> None:
    # A GM who has just typed in the dice is there already.
    if not (happening.typed or runs_by_itself(game)):
        _call_whoever_manages(game)


def _call_whoever_manages(game: Game) -> None:
    seats = everyone(game)
    gm = [seat for seat in seats if seat.role == Role.GM]
    tell(game, Notice.Kind.AWAITED, gm or [seat for seat in seats if seat.organiser])


@receiver(happened, sender=RecordsKept)
def the_report_is_out(game: Game, happening: RecordsKept, **_: Any) -> None:
    tell(game, Notice.Kind.REPORT, everyone(game), of=happening)


@receiver(happened, sender=Undone)
def play_is_taken_back(game: Game, happening: Undone, **_: Any) -> None:
    tell(game, Notice.Kind.UNDO, everyone(game), of=happening)
    if is_planning(game):
        reminders.plan_reminder(game)


@receiver(happened, sender=BackupRestored)
def a_backup_is_restored(game: Game, happening: BackupRestored, **_: Any) -> None:
    # These may have gone out since the backup was taken.
    game.campaign.notices.filter(state=Notice.State.WAITING).update(state=Notice.State.DROPPED)
    if not game.standing.ended:
        tell(game, Notice.Kind.RESTORE, everyone(game), of=happening)


@receiver(sweeping)
def sweep_the_outbox(**_: Any) -> None:
    reminders.sweep_reminders()
    delivery.prune()
    if delivery.due().exists():
        nudge_delivery()
