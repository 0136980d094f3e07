"""Changes to the map: where the habitats stand, and which are neighbours."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from insurgency.rules import Habitat, Rules
from tribes.habitats import in_a_ring

# A border is two habitats' keys, and has no direction.
Border = frozenset[str]
Place = tuple[int, int]


def all_borders(rules: Rules) -> set[Border]:
    """Tribes that are out of play are included, so that they get their borders back when they return."""
    return {frozenset((h.key, other)) for h in rules.habitats for other in h.neighbours}


def neighbours(rules: Rules, key: str) -> dict[str, Habitat]:
    return {other: habitat for other, habitat in rules.valley.items() if (key, other) in rules.borders}


def redrawn(rules: Rules, places: Mapping[str, Place], borders: Collection[Border]) -> Rules:
    """Move the habitats to `places`, and give them exactly these borders among themselves."""
    wanted = {border for border in all_borders(rules) if not border <= places.keys()} | set(borders)
    keys = [habitat.key for habitat in rules.habitats]

    def drawn(habitat: Habitat) -> Habitat:
        x, y = places.get(habitat.key, (habitat.x, habitat.y))
        near = tuple(key for key in keys if frozenset((habitat.key, key)) in wanted)
        same = set(near) == set(habitat.neighbours)
        return replace(habitat, x=x, y=y, neighbours=habitat.neighbours if same else near)

    return replace(rules, habitats=tuple(map(drawn, rules.habitats)))


def as_a_ring(rules: Rules) -> Rules:
    ring = replace(rules, habitats=in_a_ring(list(rules.valley.values())))
    return redrawn(
        rules, {habitat.key: (habitat.x, habitat.y) for habitat in ring.habitats}, all_borders(ring)
    )


def forget_strangers(rules: Rules) -> Rules:
    keys = {habitat.key for habitat in rules.habitats}
    habitats = (replace(h, neighbours=tuple(k for k in h.neighbours if k in keys)) for h in rules.habitats)
    home = rules.players_home if rules.players_home in keys else None
    return replace(rules, habitats=tuple(habitats), players_home=home)
