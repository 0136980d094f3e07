"""What becomes of a game when its ruleset changes between two rounds."""

from operator import attrgetter

from msgspec.structs import replace

from .position import Position, settle
from .ruleset import Rules, Ruleset


def take_up(
    old: Ruleset, new: Ruleset, position: Position, capacity: int, unplayed: bool
) -> tuple[Position, int]:
    """The position and Capacity under `new`. `unplayed` is whether no die has been rolled yet."""
    full = new.watchers.full_capacity
    fresh = unplayed and capacity == old.watchers.full_capacity
    if unplayed:
        position = _without_stale_openings(position, old.rules, new.rules)
    return settle(new.rules, position), full if fresh else min(capacity, full)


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
