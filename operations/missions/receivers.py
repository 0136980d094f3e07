from typing import Any

from django.dispatch import receiver

from ..game import Game
from ..phases.happenings import MissionDecided
from ..signals import happened
from .services import clear_table


@receiver(happened, sender=MissionDecided)
def mission_over(game: Game, **_: Any) -> None:
    clear_table(game)
