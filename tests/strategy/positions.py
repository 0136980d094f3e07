from random import Random

from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, Position, TribeState

RULES = DEFAULT_RULESET.rules


def small_valley(**changes):
    """Three habitats, few enough to try every plan."""
    return replace(
        RULES,
        habitats=tuple(replace(h, left_out=h.key not in ("dog", "ape", "rabbit")) for h in RULES.habitats),
        **changes,
    )


def some_position(rules, cells, seed):
    random = Random(seed)
    valley = list(rules.valley)
    tribes = {
        key: TribeState(random.choice([40, 60, 110, 300]), random.choice([3, 38, 55, 79, 96, 100]))
        for key in valley
    }
    homes = {"players": None} | {f"cell-{number}": random.choice(valley) for number in range(cells - 1)}
    return Position(tribes, homes, tuple(random.sample(valley, random.randrange(2))), random.random() < 0.5)
