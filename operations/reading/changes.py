"""Before-and-after values: of record-keeping for the GM's preview, and of a whole round for its report."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from insurgency.rules import Band, Habitat, Position, Recruit, cell_counts
from operations.events.corrections import CellAdded, CellDestroyed, CellRestored, TribeCorrected
from operations.events.happening import Happening
from operations.events.phases import UnrestRolled, recruit_words
from tribes.names import Names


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

    @property
    def rise(self) -> int:
        return self.after.insurgency - self.before.insurgency

    @property
    def figures(self) -> list[tuple[int, int]]:
        """Return Insurgency, Population and cells, each with its present value and its change."""
        old, new = self.before, self.after
        pairs = (old.insurgency, new.insurgency), (old.population, new.population), (old.cells, new.cells)
        return [(after, after - before) for before, after in pairs]


class Changes:
    def __init__(
        self,
        names: Names,
        before: Position,
        after: Position,
        lost: Sequence[str],
        recruits: Sequence[Recruit],
    ) -> None:
        self.tribes = tribe_changes(names, before, after)
        self.lost = [names.cell(cell) for cell in lost]
        # These sentences tell of the recruitments that found no room.
        self.no_room = [recruit_words(recruit, names) for recruit in recruits if not recruit.cell]
        self.after, self.founded = after, recruits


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


def tribe_changes(names: Names, before: Position, after: Position) -> list[TribeChange]:
    """A tribe that has joined in between counts as unchanged."""
    new = tribe_values(names, after)
    old = new | tribe_values(names, before)
    return [TribeChange(each, old[key], new[key]) for key, each in names.rules.valley.items() if key in new]


def at_the_start(position: Position, of_the_round: Sequence[Happening]) -> Position:
    """Take the round's unrest and corrections out of the position that record-keeping found."""
    tribes, cells = dict(position.tribes), dict(position.cells)

    def take_back(key: str, value: str, before: int, after: int) -> None:
        # House rules may since have given the tribe new opening values, or left it out.
        if key in tribes and getattr(tribes[key], value) == after:
            tribes[key] = replace(tribes[key], **{value: before})

    for done in reversed(of_the_round):
        match done:
            case UnrestRolled():
                for roll in done.rolls:
                    take_back(roll.tribe, "insurgency", roll.before, roll.after)
            case TribeCorrected():
                take_back(done.tribe, done.value, done.before, done.after)
            case CellAdded() | CellRestored():
                cells.pop(done.cell, None)
            case CellDestroyed() if done.home in tribes:
                cells[done.cell] = done.home
    return replace(position, tribes=tribes, cells=cells)
