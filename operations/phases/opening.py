"""Opening a round, and the insurgency phase."""

from insurgency.rules import roll_unrest, settle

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
        game.record(RulesChanged(settle(new.rules, game.position)))


def run_insurgency(game: Game, faces: TypedFaces | None = None) -> None:
    rolls = roll_unrest(game.rules, game.position, round_dice(game, faces))
    game.seats().update(ready=False)
    game.record(UnrestRolled(rolls, typed=faces is not None))
