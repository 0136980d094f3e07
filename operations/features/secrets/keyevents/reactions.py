from weakref import WeakKeyDictionary

from operations.events.campaigns import CampaignResumed
from operations.events.corrections import Correction, Undone
from operations.events.happening import GameState, Happening
from operations.events.phases import RoundOpened, RulesetTakenUp, UnrestRolled
from operations.state.game import Game

from .services import notice_come_true

_OCCASIONS = (UnrestRolled, RoundOpened, RulesetTakenUp, Correction, Undone, CampaignResumed)

# A service may record many events that all end in one state, and this has that state checked only once.
_looked_at: WeakKeyDictionary[Game, GameState] = WeakKeyDictionary()


def react(game: Game, happening: Happening) -> None:
    if isinstance(happening, _OCCASIONS) and _looked_at.get(game) is not game.state:
        _looked_at[game] = game.state
        notice_come_true(game)
