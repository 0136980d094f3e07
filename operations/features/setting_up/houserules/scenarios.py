from functools import cache

from django.utils.translation import gettext_lazy as _
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET, Ending, Habitat, Rules, Ruleset, opening_position
from insurgency.rules.position import valley_population
from insurgency.scenarios import SCENARIOS
from operations.play.campaigns import capacities_near, with_private_capacity

from .checking import playable
from .files import read_ruleset

TITLES = {"gentle": _("Gentle"), "standard": _("Standard"), "harsh": _("Harsh")}
BLURBS = {
    "gentle": _("Room for mistakes. Good for a first game."),
    "standard": _("An even contest, which either side can win."),
    "harsh": _("Strong Watchers. Most revolts fail."),
}


@cache
def scenario(name: str) -> Ruleset:
    if not name:
        return DEFAULT_RULESET
    with SCENARIOS[name].open("rb") as file:
        return read_ruleset(file)


def still_private(loaded: Ruleset, present: int) -> Ruleset:
    """Loading the defaults or a scenario must not replace a secret full Capacity with a published one."""
    full = loaded.watchers.full_capacity
    if full == present or all(full != scenario(name).watchers.full_capacity for name in ("", *SCENARIOS)):
        return loaded
    return with_private_capacity(loaded, present if present in capacities_near(full) else None)


def fitted(ending: Ending, tuned_for: Rules, rules: Rules, rounds_played: int) -> Ending:
    """Scale a scenario's ending to another valley or a later start, keeping its shares and rounds to go."""
    match ending.key:
        case "time":
            limit = ending.limit + rounds_played
        case "uprising":
            limit = -(-ending.limit * len(rules.valley) // len(tuned_for.valley))
        case "population":
            here, there = (valley_population(each, opening_position(each)) for each in (rules, tuned_for))
            limit = ending.limit * here // there
        case _:
            return ending
    return replace(ending, limit=max(1, limit))


def in_valley(ruleset: Ruleset, habitats: tuple[Habitat, ...], rounds_played: int) -> Ruleset:
    """Fit the ruleset to other tribes or a later start. It is refused if an ending is reached already."""
    rules = replace(ruleset.rules, habitats=habitats)
    public, secret = (
        tuple(fitted(ending, ruleset.rules, rules, rounds_played) for ending in side.endings)
        for side in (ruleset.rules, ruleset.watchers)
    )
    return playable(Ruleset(replace(rules, endings=public), replace(ruleset.watchers, endings=secret)))


def is_house_default(ending: Ending) -> bool:
    return any(ending in scenario(name).endings for name in SCENARIOS)
