"""A habitat whose plan the players have been shown stays as it is for that round, even through an undo."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tribes.errors import Refused

from ..game import Game
from ..log.selectors import every
from ..models import Event
from .happenings import PlanRevealed


def revealed_plans(events: QuerySet[Event], round_number: int) -> dict[str, PlanRevealed]:
    """By habitat."""
    return {shown.habitat: shown for shown in every(events.filter(round=round_number), PlanRevealed)}


def fixed_habitats(game: Game) -> frozenset[str]:
    return frozenset(revealed_plans(game.events(), game.round.number))


def require_unfixed(game: Game, *habitats: str) -> None:
    if fixed := fixed_habitats(game).intersection(habitats):
        raise Refused(
            _("%(habitat)s: you have revealed the plan for this habitat, so it stays as it is this round.")
            % {"habitat": game.names().tribe(min(fixed))}
        )
