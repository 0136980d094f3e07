from operations.events.corrections import Undone
from operations.events.happening import Happening
from operations.events.phases import MissionDecided
from operations.state.game import Game

from .clearing import bring_back_scene, clear_table


def react(game: Game, happening: Happening) -> None:
    if isinstance(happening, MissionDecided):
        clear_table(game)
    elif isinstance(happening, Undone):
        bring_back_scene(game)
