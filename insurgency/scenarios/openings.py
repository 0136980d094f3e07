"""Deals a scenario's opening afresh, so that solo games differ but stay about equally hard."""

from msgspec.structs import replace

from insurgency.rules import Dice, Habitat, Ruleset

# Up to this much Insurgency moves from one tribe to another.
MOST_SHIFTED = 6


def varied(ruleset: Ruleset, dice: Dice) -> Ruleset:
    """Deal the tribes' opening values out among the habitats, and shift some Insurgency between them.

    The valley's Population, Insurgency and cells add up as before, which keeps the endings as far away.
    Shared seeds rely on this function: a change to it gives every seed another valley.
    """
    habitats, attempt = ruleset.rules.habitats, 0
    while not _has_a_foothold(dealt := _dealt(habitats, dice, f"deal/{attempt}")):
        attempt += 1
    return replace(ruleset, rules=replace(ruleset.rules, habitats=_shifted(dealt, dice)))


def _shuffled(habitats: tuple[Habitat, ...], dice: Dice, label: str) -> list[Habitat]:
    return sorted(habitats, key=lambda habitat: dice.roll(f"{label}/{habitat.key}", 4, 256))


def _dealt(habitats: tuple[Habitat, ...], dice: Dice, label: str) -> tuple[Habitat, ...]:
    """The three values move together, so that a cell's home has as much room for recruits as before."""
    return tuple(
        replace(habitat, population=other.population, insurgency=other.insurgency, cells=other.cells)
        for habitat, other in zip(habitats, _shuffled(habitats, dice, label), strict=True)
    )


def _has_a_foothold(habitats: tuple[Habitat, ...]) -> bool:
    """Say whether a cell lives next to the most rebellious tribe, as it does in every scenario."""
    keenest = max(habitats, key=lambda habitat: habitat.insurgency)
    return any(habitat.cells and keenest.key in habitat.neighbours for habitat in habitats)


def _shifted(habitats: tuple[Habitat, ...], dice: Dice) -> tuple[Habitat, ...]:
    in_pairs, shifts = _shuffled(habitats, dice, "pair"), {}
    for giver, taker in zip(in_pairs[::2], in_pairs[1::2], strict=False):
        (roll,) = dice.roll(f"shift/{giver.key}", 1, MOST_SHIFTED)
        shifts[taker.key] = min(roll, giver.insurgency)
        shifts[giver.key] = -shifts[taker.key]
    return tuple(replace(each, insurgency=each.insurgency + shifts.get(each.key, 0)) for each in habitats)
