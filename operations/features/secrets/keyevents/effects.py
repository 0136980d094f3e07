"""A fired key event's effects, made as corrections so that the charts and `verify` follow."""

from insurgency.rules import targets
from insurgency.rules.unrest import clamp
from operations.events.reasons import PUBLIC_REASON, SECRET_REASON
from operations.play.corrections import HIGHEST, add_cell, correct_capacity, correct_tribe, destroy_cell
from operations.state.game import Game

from .agenda import Item
from .definition import Consequence


def apply_effects(game: Game, item: Item) -> int:
    """Apply the effects in the order written, and return how many found nothing to change."""
    idle = 0
    for effect in item.event.effects:
        before = game.state
        if effect.change == "capacity":
            full = game.ruleset.watchers.full_capacity
            reason = SECRET_REASON % {"title": item.event.title}
            correct_capacity(game, clamp(game.capacity + effect.amount, full), reason)
        else:
            for tribe in _reached(game, effect, item.matched):
                _change_tribe(game, effect, tribe)
        idle += game.state is before
    return idle


def _reached(game: Game, effect: Consequence, matched: tuple[str, ...]) -> list[str]:
    if effect.reach == "one":
        return [key for key in game.rules.valley if key == effect.tribe]
    return [key for key in targets(game.rules, game.position) if effect.reach == "every" or key in matched]


def _change_tribe(game: Game, effect: Consequence, tribe: str) -> None:
    match effect.change:
        case "insurgency" | "population" as value:
            after = clamp(getattr(game.position.tribes[tribe], value) + effect.amount, HIGHEST[value])
            correct_tribe(game, tribe, value, after, PUBLIC_REASON)
        case "add-cell":
            add_cell(game, tribe, PUBLIC_REASON)
        case "destroy-cell":
            if cells := [key for key, home in game.position.cells.items() if home == tribe]:
                # Keys end in a running number, so this is the cell that was founded last.
                destroy_cell(game, max(cells, key=lambda key: (len(key), key)), PUBLIC_REASON)
