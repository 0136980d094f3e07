"""The tables of earlier rounds become a new campaign's past."""

from collections.abc import Mapping

from insurgency.rules import Ruleset
from operations.events.campaigns import EarlierRound, PastBrought, Posted

from .reading import LastTable
from .roster import identity


def brought(
    reading: LastTable, names: Mapping[int, str], ruleset: Ruleset, starting_round: int
) -> PastBrought | None:
    """`names` maps the form's rows in play to their names, so that a renamed tribe keeps its past."""
    by_identity = {identity(habitat.name): habitat.key for habitat in ruleset.rules.habitats}
    keys = {
        identity(draft.get("name", "")): by_identity[identity(names[row])]
        for row, draft in enumerate(reading.drafts)
        if row in names
    }
    rounds = tuple(
        EarlierRound(
            table.round or 0,
            {
                keys[identity(row.name)]: Posted(row.population, row.insurgency, row.cells)
                for row in table.tribes
                if identity(row.name) in keys
            },
        )
        for table in reading.earlier
    )
    return PastBrought(rounds, at_the_start=starting_round == reading.round) if rounds else None
