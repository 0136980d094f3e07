"""What becomes of a game when its ruleset changes between two rounds."""

from msgspec.structs import replace

from .position import Position, found_cell, settle
from .ruleset import MAX_CAPACITY, Rules, Ruleset


def take_up(
    old: Ruleset, new: Ruleset, position: Position, capacity: int, unplayed: bool
) -> tuple[Position, int]:
    """Returns the position and Capacity under `new`. `unplayed` is true if no die has been rolled yet."""
    full = new.watchers.full_capacity
    fresh = unplayed and capacity == old.watchers.full_capacity
    if unplayed:
        position = _reopened(position, old.rules, new.rules)
    return settle(new.rules, position), full if fresh else min(capacity, full)


def _reopened(position: Position, old: Rules, new: Rules) -> Position:
    """Applies changed opening values to a game in which no die has been rolled, and drops left-out tribes.

    Values that the new rules did not change stay as they are, since the GM may have corrected them.
    """
    gone = old.valley.keys() - new.valley.keys()
    changed = {key: (was, new.valley[key]) for key, was in old.valley.items() if key not in gone}
    recounted = [key for key, (was, now) in changed.items() if was.cells != now.cells]
    tribes = {key: tribe for key, tribe in position.tribes.items() if key not in gone}
    for key, (was, now) in changed.items():
        values = {
            v: getattr(now, v) for v in ("population", "insurgency") if getattr(was, v) != getattr(now, v)
        }
        tribes[key] = replace(tribes[key], **values, founded=0 if key in recounted else tribes[key].founded)
    position = replace(
        position,
        tribes=tribes,
        cells={cell: home for cell, home in position.cells.items() if home not in {*gone, *recounted}},
        scouted=tuple(key for key in position.scouted if key not in gone),
        abandoned=tuple(key for key in position.abandoned if key not in gone),
    )
    for key in recounted:
        for _ in range(new.valley[key].cells):
            position, _cell = found_cell(position, key)
    return position


def with_full_capacity(ruleset: Ruleset, full_capacity: int | None) -> Ruleset:
    if full_capacity is None:
        return ruleset
    watchers = ruleset.watchers
    # The table of squads is scaled to the new full Capacity. If rows then start at one value, the highest
    # wins.
    rows = {-(-row.lowest * full_capacity // watchers.full_capacity): row for row in watchers.squad_table}
    table = tuple(replace(row, lowest=min(lowest, MAX_CAPACITY)) for lowest, row in rows.items())
    return replace(ruleset, watchers=replace(watchers, full_capacity=full_capacity, squad_table=table))
