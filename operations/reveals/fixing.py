"""A habitat whose plan the players have been shown stays as it is for that round, even through an undo."""

from django.utils.translation import gettext as _

from tribes.errors import Refused

from ..game import Game
from ..log.selectors import every
from ..scene import Scene
from .happenings import PlanRevealed


def fixed_habitats(at: Game | Scene) -> frozenset[str]:
    number = at.round.number if isinstance(at, Game) else at.number
    return frozenset(shown.habitat for shown in every(at.events().filter(round=number), PlanRevealed))


def require_unfixed(game: Game, *habitats: str) -> None:
    if fixed := fixed_habitats(game).intersection(habitats):
        raise Refused(
            _("%(habitat)s: you have revealed the plan for this habitat, so it stays as it is this round.")
            % {"habitat": game.names().tribe(min(fixed))}
        )
