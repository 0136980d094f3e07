"""All that is arranged in the lesson: its valley, the Watchers' plans and the seed of its dice."""

from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, Ruleset, WatcherOrder

ROUNDS = 3
RECRUIT, SCOUT, STRIKE, STIR = "recruitment", "reconnaissance", "sabotage", "spreading-the-word"
# The lesson recruits in the friendly habitat, and scouts and strikes in the one that is farthest from it.
FRIENDLY, FAR = "rabbit", "ape"
WATCHER_PLANS = {2: [WatcherOrder("patrol", FAR)]}
# No orders can take this much before the last round, so the Watchers never break in mid-lesson.
CAPACITY = 40
# With this seed every suggested order succeeds, and the scout is lost. The tests of the lesson hold that.
_SEED = 50

# Each habitat has its place on the map and its neighbours.
_RING = {
    "reptile": (27, 26, ("ape", "rabbit")),
    "ape": (73, 26, ("reptile", "rat")),
    "rat": (73, 72, ("ape", "rabbit")),
    "rabbit": (27, 72, ("rat", "reptile")),
}


def lesson_ruleset() -> Ruleset:
    """Return the default rules, cut down to four tribes, four operations and no cell but the player's."""
    usual = DEFAULT_RULESET.rules
    rules = replace(
        usual,
        habitats=tuple(
            replace(usual.valley[key], x=x, y=y, neighbours=neighbours, cells=0)
            for key, (x, y, neighbours) in _RING.items()
        ),
        operations=tuple(usual.repertoire[key] for key in (RECRUIT, SCOUT, STRIKE, STIR)),
    )
    return Ruleset(rules, replace(DEFAULT_RULESET.watchers, full_capacity=CAPACITY))


def seed_of(round_number: int) -> str:
    return f"lesson/{_SEED}/{round_number}"
