"""The rules page shows the ruleset in force. Its public part is built from `Rules` alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.functional import cached_property
from django_stubs_ext import StrOrPromise

from insurgency.rules import DEFAULT_RULESET, Band, Ending, Habitat, Rules, WatcherRules
from insurgency.rules.ruleset import MAX_INSURGENCY, Frozen
from operations.features.setting_up.houserules import catalogue
from operations.features.setting_up.houserules.listings import OPERATIONS, WATCHER_OPERATIONS, Listing
from operations.features.setting_up.houserules.scenarios import is_house_default
from operations.features.setting_up.houserules.steps import SquadStep, squad_steps, with_default_bands
from operations.features.setting_up.houserules.valley import neighbours
from operations.features.setting_up.houserules.values import Origin, Setting
from tribes.endings import terms, title_of
from tribes.names import Names


@dataclass(frozen=True)
class Fact:
    label: StrOrPromise
    value: str
    origin: Origin
    default: str


@dataclass(frozen=True)
class Article:
    """An article describes one tribe or operation, on the rules page or in its editor's list."""

    entry: Any
    in_play: bool
    summary: list[str]
    origin: Origin
    changes: list[Fact]


@dataclass(frozen=True)
class BandLine:
    band: Band
    highest: int
    changed: bool


@dataclass(frozen=True)
class Neighbourhood:
    habitat: Habitat
    neighbours: list[Habitat]
    origin: Origin


@dataclass(frozen=True)
class Terms:
    title: StrOrPromise
    words: str
    origin: Origin


def _terms(endings: Iterable[Ending], rules: Rules) -> list[Terms]:
    names = Names(rules, ())
    return [
        Terms(title_of(e), terms(e, names), "house" if is_house_default(e) else "changed") for e in endings
    ]


def _fact(setting: Setting, part: Frozen, default: Frozen) -> Fact:
    return Fact(setting.label, setting.said(part), setting.origin_in(part, default), setting.said(default))


def articles(listing: Listing, entries: Iterable[Any], rules: Rules) -> list[Article]:
    def changes(entry: Any) -> list[Fact]:
        default = listing.default(entry.key)
        settings = [s for s in listing.settings if s is not catalogue.DESCRIPTION] if default else []
        return [fact for s in settings if (fact := _fact(s, entry, default)).origin == "changed"]

    return [
        Article(e, not getattr(e, listing.aside), listing.summary(e, rules), listing.origin(e), changes(e))
        for e in entries
    ]


@dataclass(frozen=True)
class Rulebook:
    # The page shows these example rolls to explain the faces.
    A_SUCCESS = (2, 6, 4, 3)
    A_LOSS = (5, 1)

    rules: Rules

    def operations(self) -> list[Article]:
        return articles(OPERATIONS, self.rules.repertoire.values(), self.rules)

    def groups(self) -> list[tuple[StrOrPromise, list[Fact]]]:
        return [
            (title, [_fact(setting, self.rules, DEFAULT_RULESET.rules) for setting in settings])
            for title, settings in catalogue.RULES_GROUPS
        ]

    def endings(self) -> list[Terms]:
        return _terms(self.rules.endings, self.rules)

    def bands(self) -> list[BandLine]:
        bands = sorted(self.rules.bands, key=lambda band: band.lowest)
        ends = [*(band.lowest - 1 for band in bands[1:]), MAX_INSURGENCY]
        pairs = zip(with_default_bands(bands), ends, strict=True)
        return [BandLine(band, end, band != default) for (band, default), end in pairs]

    def valley(self) -> list[Neighbourhood]:
        def around(habitat: Habitat) -> Neighbourhood:
            near = neighbours(self.rules, habitat.key)
            usual = {other.key for other in neighbours(DEFAULT_RULESET.rules, habitat.key)}
            same = bool(usual) and usual == {other.key for other in near}
            return Neighbourhood(habitat, near, "house" if same else "changed")

        return [around(habitat) for habitat in self.rules.valley.values()]


@dataclass(frozen=True)
class WatcherBook:
    watchers: WatcherRules
    rules: Rules

    def operations(self) -> list[Article]:
        return articles(WATCHER_OPERATIONS, self.watchers.repertoire.values(), self.rules)

    def facts(self) -> list[Fact]:
        return [_fact(setting, self.watchers, DEFAULT_RULESET.watchers) for setting in catalogue.WATCHERS]

    def endings(self) -> list[Terms]:
        return _terms(self.watchers.endings, self.rules)

    @cached_property
    def steps(self) -> list[SquadStep]:
        return squad_steps(self.watchers)
