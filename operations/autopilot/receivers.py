from typing import Any

from django.dispatch import receiver

from tribes.models import Autopilot, Campaign, Role
from tribes.viewers import Audience

from ..campaigns.happenings import CampaignResumed, SeatChanged
from ..deadlines.happenings import ClockStarted
from ..game import Game
from ..log.happening import Happening
from ..mending.happenings import Correction, Undone
from ..phases.happenings import PlansSealed, UnrestRolled
from ..signals import happened, sweeping
from . import services
from .drafting import ask_for_plans, nudge_autopilot

_OCCASIONS = (UnrestRolled, Correction, Undone, CampaignResumed, ClockStarted)


@receiver(happened)
def keep_planning(game: Game, happening: Happening, **_: Any) -> None:
    if isinstance(happening, _OCCASIONS):
        # A change to the Resistance's plan would tell the players that the GM has corrected a secret.
        ask_for_plans(game, [Role.GM] if happening.audience == Audience.GM else [Role.PLAYER, Role.GM])


@receiver(sweeping)
def nudge_the_unplanned(**_: Any) -> None:
    unplanned = Campaign.objects.filter(clock_held=False).exclude(plans_due=[])
    for campaign_id in unplanned.values_list("pk", flat=True):
        nudge_autopilot(campaign_id)


@receiver(happened, sender=PlansSealed)
def hand_back(game: Game, **_: Any) -> None:
    services.end_single_rounds(game)


@receiver(happened, sender=SeatChanged)
def give_way_to_the_first_player(game: Game, happening: SeatChanged, **_: Any) -> None:
    joined = happening.change == "joined" and happening.role == Role.PLAYER
    if (
        joined
        and game.campaign.on_autopilot(Role.PLAYER)
        and game.seats().filter(role=Role.PLAYER).count() == 1
    ):
        services.set_autopilot(game, Role.PLAYER, Autopilot.OFF)
