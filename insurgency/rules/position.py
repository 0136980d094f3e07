"""Where the game stands, as far as everyone knows. Capacity is never part of it."""

from collections import Counter

from msgspec.structs import replace

from .ruleset import Frozen, Insurgency, Population, Rules

PLAYERS_CELL = "players"


class TribeState(Frozen, frozen=True):
    population: Population
    insurgency: Insurgency
    # This counts every cell that the tribe has ever had, so that no new cell takes a fallen one's key.
    founded: int = 0


class Position(Frozen, frozen=True):
    tribes: dict[str, TribeState]
    # This maps each living cell to its home. The players' cell has None, even if a house rule gives it one.
    cells: dict[str, str | None]
    scouted: tuple[str, ...] = ()
    disinformation: bool = False
    abandoned: tuple[str, ...] = ()


def targets(rules: Rules, position: Position) -> list[str]:
    return [key for key in rules.valley if position.tribes[key].population > 0]


def in_revolt(rules: Rules, position: Position) -> list[str]:
    return [key for key in targets(rules, position) if position.tribes[key].insurgency >= rules.revolt.lowest]


def valley_population(rules: Rules, position: Position) -> int:
    return sum(position.tribes[key].population for key in rules.valley)


def cell_counts(rules: Rules, position: Position) -> Counter[str]:
    """Counts the cells that weigh against each tribe's limit."""
    homes = (home or rules.players_home for home in position.cells.values())
    return Counter(home for home in homes if home)


def found_cell(position: Position, home: str) -> tuple[Position, str]:
    """Returns the position with one more cell, and that cell's key. The caller must check the cell limit."""
    tribe = position.tribes[home]
    number = tribe.founded + 1
    while (key := f"{home}-{number}") in position.cells:
        number += 1
    tribes = {**position.tribes, home: replace(tribe, founded=number)}
    return replace(position, tribes=tribes, cells={**position.cells, key: home}), key


def settle(rules: Rules, position: Position) -> Position:
    """Adds, with their opening values, the tribes that the rules have and the position lacks."""
    for key, habitat in rules.valley.items():
        if key not in position.tribes:
            tribe = TribeState(habitat.population, habitat.insurgency)
            position = replace(position, tribes={**position.tribes, key: tribe})
            for _ in range(habitat.cells):
                position, _key = found_cell(position, key)
    return position


def opening_position(rules: Rules) -> Position:
    return settle(rules, Position({}, {PLAYERS_CELL: None}))
