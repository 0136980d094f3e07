from typing import Any

from django.dispatch import receiver

from ..game import Game
from ..models import Phase
from ..signals import happened
from .happenings import PlansSealed
from .requests import request_phase, rolled_by_hand


@receiver(happened, sender=PlansSealed)
def execute_once_sealed(game: Game, **_: Any) -> None:
    if not rolled_by_hand(game.campaign.real_dice, Phase.EXECUTION):
        request_phase(game)
