from django.utils.translation import gettext as _

from operations.events.reveals import CapacityRevealed, LevelRevealed, Reveal
from operations.state import policy
from operations.state.game import Game, acting
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.models import Role, Seat
from tribes.viewers import Viewer

from .disclosure import disclose, fingerprint


def reveal(seat: Seat, secret: str, previewed: str | None = None) -> None:
    """Tell everyone one secret. `previewed` is the fingerprint of what the GM was shown."""
    with acting(seat, policy.REVEAL) as game:
        told = disclose(Scene(Viewer.unseated(game.campaign, Role.GM)), secret)
        if previewed not in (None, fingerprint(told, game.number)):
            raise Refused(
                "stale", _("This has changed since your preview, so nothing was revealed. Look again.")
            )
        if not _just_told(game, told):
            game.record(told)


def _just_told(game: Game, told: Reveal) -> bool:
    """Say whether the same thing was revealed already this round, as after a double click."""
    earlier = game.all_this_round(type(told))
    # Capacity can move away and back within a round, and then it is news again.
    return told in (earlier[-1:] if isinstance(told, CapacityRevealed | LevelRevealed) else earlier)
