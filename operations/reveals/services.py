from django.utils.translation import gettext as _

from tribes.errors import Refused
from tribes.models import Seat

from ..game import Game, play
from ..log.happening import read
from ..models import Phase
from ..tabletop.lock import locked_habitats
from .disclosure import Secrets, fingerprint
from .fixing import fixed_habitats
from .happenings import CapacityRevealed, LevelRevealed, Reveal


def reveal(seat: Seat, secret: str, previewed: str | None = None) -> None:
    """Tell everyone one secret. `previewed` is the fingerprint of what the GM was shown."""
    with play(seat.campaign_id, seat) as game:
        told = _secrets(game).disclose(secret)
        if previewed not in (None, fingerprint(told, game.round.number)):
            raise Refused(_("This has changed since your preview, so nothing was revealed. Look again."))
        if not _just_told(game, told):
            game.record(told)


def _secrets(game: Game) -> Secrets:
    planning = game.phase == Phase.PLANNING and not game.standing.ended
    plan = [draft.order for draft in game.round.watcher_operations.all()] if planning else None
    fixed = fixed_habitats(game) | locked_habitats(game)
    return Secrets(game.rules, game.ruleset.watchers, game.position, game.capacity, plan, fixed)


def _just_told(game: Game, told: Reveal) -> bool:
    """Whether it would be no news this round, as after a double click."""
    earlier = [read(event) for event in game.events().filter(round=game.round.number, kind=told.kind)]
    # Capacity can move away and back within a round, and then it is news again.
    return told in (earlier[-1:] if isinstance(told, CapacityRevealed | LevelRevealed) else earlier)
