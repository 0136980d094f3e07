"""Automation follows the events that reach a phase, not the phase, so it never redoes what was undone."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver
from django.utils import timezone

from ..campaigns.happenings import CampaignResumed
from ..game import Game
from ..mending.happenings import BackupRestored, CampaignRestored, Undone
from ..mending.selectors import where_play_stands
from ..models import PhaseRequest
from ..phases.happenings import Executed, MissionDecided, RoundOpened, UnrestRolled
from ..signals import happened, sweeping
from . import services
from .sweep import play_each, rounds_in_planning


@receiver(happened, sender=UnrestRolled)
def start_the_clock(game: Game, **_: Any) -> None:
    if services.is_planning(game):
        services.start_the_clock(game)


@receiver(happened, sender=RoundOpened)
@receiver(happened, sender=Executed)
@receiver(happened, sender=MissionDecided)
def move_on(game: Game, **_: Any) -> None:
    services.move_on(game)


@receiver(happened, sender=CampaignResumed)
@receiver(happened, sender=CampaignRestored)
@receiver(happened, sender=BackupRestored)
def restart_the_clock(
    game: Game, happening: CampaignResumed | CampaignRestored | BackupRestored, **_: Any
) -> None:
    # Nobody could plan while the campaign stood still, so a deadline that passed meanwhile does not count.
    lifted = not isinstance(happening, CampaignResumed) and happening.deadline_lifted
    if services.is_planning(game) and (lifted or services.is_overdue(game)):
        services.start_the_clock(game)


@receiver(happened, sender=CampaignResumed)
@receiver(happened, sender=CampaignRestored)
def wake_up(game: Game, **_: Any) -> None:
    if not where_play_stands(game.events(), Undone, game.round.number, game.phase):
        services.move_on(game)


@receiver(sweeping)
def seal_the_overdue(**_: Any) -> None:
    asked = PhaseRequest.objects.filter(campaign=OuterRef("campaign"), step=OuterRef("campaign__step"))
    overdue = rounds_in_planning().filter(~Exists(asked), deadline__lte=timezone.now())
    play_each(overdue, services.seal_if_overdue)
