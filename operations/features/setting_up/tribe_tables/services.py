from collections.abc import Sequence

from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, Habitat
from insurgency.rules.defaults import HABITATS
from tribes.habitats import default_habitat, in_a_ring, new_habitat

from .roster import TribeFigures


def habitats_of(tribes: Sequence[TribeFigures]) -> tuple[Habitat, ...]:
    made: dict[TribeFigures, Habitat] = {}
    # Default tribes are made first, so that the others keep clear of their colours and shapes.
    for tribe in sorted(tribes, key=lambda tribe: default_habitat(tribe.name) is None):
        others = list(made.values())
        made[tribe] = new_habitat(tribe.name, others, tribe.population, tribe.insurgency, tribe.cells)
    by_key = {habitat.key: habitat for habitat in made.values()}
    if by_key.keys() == DEFAULT_RULESET.rules.valley.keys():
        return tuple(replace(by_key[h.key], x=h.x, y=h.y, neighbours=h.neighbours) for h in HABITATS)
    return in_a_ring([made[tribe] for tribe in tribes])
