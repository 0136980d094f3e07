"""Automation follows the events that reach a phase, not the phase, so it never redoes what was undone."""

from typing import Any

from django.db.models import Exists, OuterRef
from django.dispatch import receiver
from django.utils import timezone

from ..campaigns.happenings import CampaignResumed
from ..game import Game
from ..log.happening import Happening
from ..mending.happenings import BackupRestored, CampaignRestored, Undone
from ..mending.selectors import where_play_stands
from ..models import PhaseRequest
from ..phases.happenings import Executed, MissionDecided, RoundOpened, UnrestRolled
from ..phases.requests import nudge_waiting
from ..signals import happened, sweeping
from . import services
from .happenings import ClockStarted
from .holding import hold_the_clock
from .sweep import play_each, rounds_in_planning


@receiver(happened, sender=UnrestRolled)
def renew_deadline(game: Game, **_: Any) -> None:
    if services.is_planning(game):
        services.renew_deadline(game)


@receiver(happened, sender=RoundOpened)
@receiver(happened, sender=Executed)
@receiver(happened, sender=MissionDecided)
def move_on(game: Game, **_: Any) -> None:
    services.move_on(game)


@receiver(happened, sender=BackupRestored)
def hold_a_restored_clock(game: Game, **_: Any) -> None:
    hold_the_clock(game)


@receiver(happened, sender=CampaignResumed)
@receiver(happened, sender=CampaignRestored)
@receiver(happened, sender=ClockStarted)
def wake_up(game: Game, happening: Happening, **_: Any) -> None:
    # A deadline that passed while the campaign stood still does not count.
    lifted = isinstance(happening, CampaignRestored) and happening.deadline_lifted
    if services.is_planning(game) and (lifted or services.is_overdue(game)):
        services.renew_deadline(game)
    nudge_waiting(game)
    if not where_play_stands(game.events(), Undone, game.round.number, game.phase):
        services.move_on(game)


@receiver(sweeping)
def seal_the_overdue(**_: Any) -> None:
    asked = PhaseRequest.objects.filter(campaign=OuterRef("campaign"), step=OuterRef("campaign__step"))
    overdue = rounds_in_planning().filter(~Exists(asked), deadline__lte=timezone.now())
    play_each(overdue, services.seal_if_overdue)
