"""Opening a round, and the insurgency phase."""

from operator import attrgetter

from msgspec.structs import replace

from insurgency.rules import Position, Rules, roll_unrest, settle

from ..game import Game
from ..models import Phase
from .happenings import RoundOpened, RulesChanged, RulesetTakenUp, UnrestRolled
from .seeds import TypedFaces, draw_seeds, round_dice


def open_round(game: Game, number: int) -> None:
    game.record(RoundOpened(number))
    take_up_ruleset(game)
    draw_seeds(game)


def take_up_ruleset(game: Game) -> None:
    """Put the newest edition in force, unless this round has begun."""
    newest = game.campaign.editions.latest("number")
    if game.phase != Phase.INSURGENCY or newest.number == game.standing.edition:
        return
    old, new = game.ruleset, newest.ruleset
    untouched = game.capacity == old.watchers.full_capacity
    unplayed = not game.events().filter(kind=UnrestRolled.kind, undone=False).exists()
    full = new.watchers.full_capacity
    game.record(RulesetTakenUp(newest.number, full if untouched and unplayed else min(game.capacity, full)))
    if new.rules != old.rules:
        position = _without_stale_openings(game.position, old.rules, new.rules) if unplayed else game.position
        game.record(RulesChanged(settle(new.rules, position)))


def _without_stale_openings(position: Position, old: Rules, new: Rules) -> Position:
    """Before any die, a tribe that is left out or given other opening values has not entered the game."""
    opening = attrgetter("population", "insurgency", "cells")
    stale = {k for k, h in old.valley.items() if k not in new.valley or opening(h) != opening(new.valley[k])}
    return replace(
        position,
        tribes={key: tribe for key, tribe in position.tribes.items() if key not in stale},
        cells={key: home for key, home in position.cells.items() if home not in stale},
        scouted=tuple(key for key in position.scouted if key not in stale),
        abandoned=tuple(key for key in position.abandoned if key not in stale),
    )


def run_insurgency(game: Game, faces: TypedFaces | None = None) -> None:
    rolls = roll_unrest(game.rules, game.position, round_dice(game, faces))
    game.seats().update(ready=False)
    game.record(UnrestRolled(rolls, typed=faces is not None))
