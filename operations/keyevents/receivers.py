from typing import Any
from weakref import WeakKeyDictionary

from django.dispatch import receiver

from ..campaigns.happenings import CampaignResumed
from ..game import Game
from ..log.happening import Happening, Standing
from ..mending.happenings import Correction, Undone
from ..phases.happenings import RoundOpened, RulesetTakenUp, UnrestRolled
from ..signals import happened
from .services import notice_come_true

_OCCASIONS = (UnrestRolled, RoundOpened, RulesetTakenUp, Correction, Undone, CampaignResumed)

# A service may record fifty corrections, and all are announced after the last: one look serves them all.
_looked_at: WeakKeyDictionary[Game, Standing] = WeakKeyDictionary()


@receiver(happened)
def look_for_key_events(game: Game, happening: Happening, **_: Any) -> None:
    if isinstance(happening, _OCCASIONS) and _looked_at.get(game) is not game.standing:
        _looked_at[game] = game.standing
        notice_come_true(game)
