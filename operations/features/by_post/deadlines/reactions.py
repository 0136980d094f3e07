"""A phase runs by itself only on the event that leads to it, so a phase that was undone stays undone."""

from django.db.models import Exists, OuterRef
from django.utils import timezone

from operations.events.campaigns import BackupRestored, CampaignRestored, CampaignResumed
from operations.events.corrections import Undone
from operations.events.deadlines import ClockStarted
from operations.events.endings import EndingDeclined, EndingWithdrawn
from operations.events.happening import Happening
from operations.events.log import where_play_stands
from operations.events.phases import Executed, MissionDecided, RoundOpened, UnrestRolled
from operations.models import Phase, PhaseRequest
from operations.play.clock import hold_the_clock
from operations.play.requests import nudge_waiting
from operations.state.game import Game

from . import services
from .sweep import play_each, rounds_in_planning


def react(game: Game, happening: Happening) -> None:
    match happening:
        case UnrestRolled() if game.in_planning:
            services.renew_deadline(game)
        case RoundOpened() | Executed() | MissionDecided():
            services.move_on(game)
        case EndingDeclined(secret=False) if happening.finish != "broken" and game.phase == Phase.INSURGENCY:
            services.move_on(game)
        case EndingWithdrawn(secret=False) if game.phase == Phase.INSURGENCY:
            services.move_on(game)
        case BackupRestored():
            hold_the_clock(game)
        case ClockStarted():
            services.give_back_the_time(game)
            _wake_up(game)
        case CampaignResumed():
            _wake_up(game)
        case CampaignRestored():
            _wake_up(game, happening.deadline_lifted)


def _wake_up(game: Game, deadline_lifted: bool = False) -> None:
    # A deadline that passed while the campaign stood still does not count.
    if game.in_planning and (deadline_lifted or game.is_overdue):
        services.renew_deadline(game)
    nudge_waiting(game)
    if not where_play_stands(game.events(), Undone, game.number, game.phase):
        services.move_on(game)


def seal_the_overdue() -> None:
    asked = PhaseRequest.objects.filter(campaign=OuterRef("campaign"), step=OuterRef("campaign__step"))
    overdue = rounds_in_planning().filter(~Exists(asked), deadline__lte=timezone.now())
    play_each(overdue, services.seal_if_overdue)
