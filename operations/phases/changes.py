"""Record-keeping as before-and-after values, for the GM's preview and for the report."""

from dataclasses import dataclass

from insurgency.rules import Band, Habitat, Position, Recruit, cell_counts
from tribes.names import Names

from .happenings import recruit_words


@dataclass(frozen=True)
class TribeValues:
    population: int
    insurgency: int
    band: Band
    cells: int
    limit: int


@dataclass(frozen=True)
class TribeChange:
    habitat: Habitat
    before: TribeValues
    after: TribeValues


@dataclass(frozen=True)
class Changes:
    tribes: list[TribeChange]
    lost: list[str]
    recruits: list[str]
    after: Position


def tribe_values(names: Names, position: Position) -> dict[str, TribeValues]:
    rules = names.rules
    counts = cell_counts(rules, position)
    return {
        key: TribeValues(
            tribe.population,
            tribe.insurgency,
            rules.band(tribe.insurgency),
            counts[key],
            rules.cell_limit(tribe.population),
        )
        for key, tribe in position.tribes.items()
    }


def changes(
    names: Names, before: Position, after: Position, lost: tuple[str, ...], recruits: tuple[Recruit, ...]
) -> Changes:
    old, new = tribe_values(names, before), tribe_values(names, after)
    return Changes(
        [TribeChange(habitat, old[key], new[key]) for key, habitat in names.rules.valley.items()],
        [names.cell(cell) for cell in lost],
        [recruit_words(recruit, names) for recruit in recruits],
        after,
    )
