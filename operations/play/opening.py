"""Opening a round, and the insurgency phase."""

from insurgency.rules import roll_unrest
from insurgency.rules.editions import take_up
from operations.events.phases import RoundOpened, RulesChanged, RulesetTakenUp, UnrestRolled
from operations.models import Phase
from operations.state.game import Game, tell_of_capacity

from .seeds import TypedFaces, draw_seeds, round_dice


def open_round(game: Game, number: int) -> None:
    game.record(RoundOpened(number))
    take_up_ruleset(game)
    draw_seeds(game)


def take_up_ruleset(game: Game) -> None:
    """Put the newest edition in force, unless this round has begun."""
    newest = game.campaign.editions.latest("number")
    if game.phase != Phase.INSURGENCY or newest.number == game.state.edition:
        return
    old, new, before = game.ruleset, newest.ruleset, game.capacity
    position, capacity = take_up(old, new, game.position, before, game.is_unplayed)
    game.record(RulesetTakenUp(newest.number, capacity))
    tell_of_capacity(game, before)
    if new.rules != old.rules:
        game.record(RulesChanged(position))


def run_insurgency(game: Game, faces: TypedFaces | None = None) -> None:
    rolls = roll_unrest(game.rules, game.position, round_dice(game, faces))
    game.seat_rows().update(ready=False)
    game.record(UnrestRolled(rolls, typed=faces is not None))
