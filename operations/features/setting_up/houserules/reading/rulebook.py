"""The rules page shows the ruleset in force. Its public part is built from `Rules` alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from insurgency.rules import DEFAULT_RULESET, Band, Ending, Habitat, Rules, WatcherRules
from insurgency.rules.ruleset import MAX_INSURGENCY
from operations.features.setting_up.houserules import catalogue
from operations.features.setting_up.houserules.listings import OPERATIONS, WATCHER_OPERATIONS, Listing
from operations.features.setting_up.houserules.scenarios import is_house_default
from operations.features.setting_up.houserules.steps import squad_steps, with_default_bands
from operations.features.setting_up.houserules.valley import neighbours
from operations.features.setting_up.houserules.values import Fact, Origin
from tribes.endings import terms, title_of
from tribes.names import Names


@dataclass(frozen=True)
class Article:
    """An article describes one tribe or operation, on the rules page or in its editor's list."""

    entry: Any
    in_play: bool
    summary: list[str]
    origin: Origin
    changes: list[Fact]


def article(listing: Listing, entry: Any, rules: Rules) -> Article:
    default = listing.default(entry.key)
    changed = [each for each in listing.settings if default and each.read(entry) != each.read(default)]
    origin = listing.basics[0].origin if default and not changed else "changed"
    changes = [each.fact(entry, default) for each in changed if each is not catalogue.DESCRIPTION]
    return Article(entry, not getattr(entry, listing.aside), listing.summary(entry, rules), origin, changes)


def _terms(endings: Iterable[Ending], rules: Rules) -> list[Fact]:
    names = Names(rules, ())
    return [
        Fact(title_of(e), terms(e, names), "house" if is_house_default(e) else "changed") for e in endings
    ]


def _bands(rules: Rules) -> list[tuple[Band, int, bool]]:
    """List each band with its highest Insurgency, and whether it is changed."""
    bands = sorted(rules.bands, key=lambda band: band.lowest)
    ends = [*(band.lowest - 1 for band in bands[1:]), MAX_INSURGENCY]
    pairs = zip(with_default_bands(bands), ends, strict=True)
    return [(band, end, band != default) for (band, default), end in pairs]


def _neighbourhood(rules: Rules, habitat: Habitat) -> tuple[Habitat, list[Habitat], Origin]:
    near, usual = neighbours(rules, habitat.key), neighbours(DEFAULT_RULESET.rules, habitat.key)
    return habitat, list(near.values()), "house" if usual and usual.keys() == near.keys() else "changed"


def public_book(rules: Rules) -> dict[str, object]:
    return {
        # The page shows these two example rolls to explain the faces.
        "a_success": (2, 6, 4, 3),
        "a_loss": (5, 1),
        "endings": _terms(rules.endings, rules),
        "operations": [article(OPERATIONS, each, rules) for each in rules.repertoire.values()],
        "bands": _bands(rules),
        "valley": [_neighbourhood(rules, habitat) for habitat in rules.valley.values()],
        "groups": [
            (title, [setting.fact(rules, DEFAULT_RULESET.rules) for setting in settings])
            for title, settings in catalogue.RULES_GROUPS
        ],
    }


def watcher_book(watchers: WatcherRules, rules: Rules) -> dict[str, object]:
    return {
        "endings": _terms(watchers.endings, rules),
        "operations": [article(WATCHER_OPERATIONS, each, rules) for each in watchers.repertoire.values()],
        "facts": [setting.fact(watchers, DEFAULT_RULESET.watchers) for setting in catalogue.WATCHERS],
        "steps": squad_steps(watchers),
    }
