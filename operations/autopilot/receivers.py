from typing import Any

from django.dispatch import receiver

from tribes.models import Autopilot, Role
from tribes.viewers import Audience

from ..campaigns.happenings import CampaignResumed, SeatChanged
from ..game import Game
from ..log.happening import Happening
from ..mending.happenings import Correction, Undone
from ..phases.happenings import PlansSealed, UnrestRolled
from ..signals import happened
from . import services
from .drafting import fly

_OCCASIONS = (UnrestRolled, Correction, Undone, CampaignResumed)


@receiver(happened)
def keep_planning(game: Game, happening: Happening, **_: Any) -> None:
    if isinstance(happening, _OCCASIONS):
        # A change to the Resistance's plan would tell the players that the GM has corrected a secret.
        fly(game, [Role.GM] if happening.audience == Audience.GM else [Role.PLAYER, Role.GM])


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
