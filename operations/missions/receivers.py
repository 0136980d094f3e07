from typing import Any

from django.dispatch import receiver

from ..game import Game
from ..mending.happenings import Undone
from ..phases.happenings import MissionDecided
from ..signals import happened
from .clearing import bring_back_scene, clear_table


@receiver(happened, sender=MissionDecided)
def mission_over(game: Game, **_: Any) -> None:
    clear_table(game)


@receiver(happened, sender=Undone)
def play_is_taken_back(game: Game, **_: Any) -> None:
    bring_back_scene(game)
