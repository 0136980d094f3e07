"""A ruleset has three lists of named things. Adopted entries are never deleted, as history names them."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.text import slugify
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from msgspec.structs import replace

from insurgency.rules import (
    DEFAULT_RULESET,
    Habitat,
    OperationType,
    Rules,
    Ruleset,
    Squads,
    WatcherOperationType,
)
from insurgency.rules.ruleset import MAX_TRIBES
from tribes import describe
from tribes.errors import Refused
from tribes.habitats import new_habitat
from tribes.names import local

from . import catalogue
from .valley import forget_strangers
from .values import Setting

MAX_OPERATIONS = 50


def new_key(name: str, taken: Collection[str], fallback: str) -> str:
    stem = re.sub(r"[^a-z0-9]+", "-", slugify(name))[:40].strip("-") or fallback
    keys = (stem if number == 1 else f"{stem}-{number}" for number in range(1, len(taken) + 2))
    return next(key for key in keys if key not in taken)


@dataclass(frozen=True)
class Listing:
    # The noun names the list's routes, and serves as the key of a name that has no Latin letters.
    noun: str
    side: str
    attribute: str
    # `aside` names the flag that takes an entry out of play.
    aside: str
    limit: int
    basics: tuple[Setting, ...]
    details: tuple[Setting, ...]
    blank: Callable[[Ruleset], Any]
    summary: Callable[[Any, Rules], list[str]]
    title: StrOrPromise
    add_label: StrOrPromise
    details_title: StrOrPromise
    added: StrOrPromise
    full: StrOrPromise

    @property
    def secret(self) -> bool:
        return self.side == "watchers"

    @property
    def settings(self) -> tuple[Setting, ...]:
        return (*self.basics, *self.details)

    @property
    def list_route(self) -> str:
        return f"rules-{self.noun}s"

    @property
    def add_route(self) -> str:
        return f"rules-add-{self.noun}"

    @property
    def edit_route(self) -> str:
        return f"rules-{self.noun}"

    def entries(self, ruleset: Ruleset) -> dict[str, Any]:
        return self.entries_of(getattr(ruleset, self.side))

    def entries_of(self, side: object) -> dict[str, Any]:
        return {entry.key: entry for entry in getattr(side, self.attribute)}

    def default(self, key: str) -> Any:
        return self.entries(DEFAULT_RULESET).get(key)

    def holding(self, ruleset: Ruleset, entries: Iterable[Any]) -> Ruleset:
        listed = tuple(entries)
        if len(listed) > self.limit:
            raise Refused("list-full", self.full, limit=self.limit)
        side = replace(getattr(ruleset, self.side), **{self.attribute: listed})
        return replace(ruleset, **{self.side: side})

    def add(self, ruleset: Ruleset, entry: Any) -> Ruleset:
        entries = self.entries(ruleset)
        _require_unused_name(entry, entries.values())
        key = new_key(entry.name, entries, self.noun)
        return self.holding(ruleset, [*entries.values(), replace(entry, key=key)])

    def change(self, ruleset: Ruleset, key: str, change: Callable[[Any], Any]) -> Ruleset:
        entries = self.entries(ruleset)
        if key not in entries:
            raise Refused("not-in-draft", gettext("This is no longer in the draft."))
        entry = change(entries[key])
        if entry.name != entries[key].name:
            _require_unused_name(entry, (other for other in entries.values() if other.key != key))
        return self.holding(ruleset, {**entries, key: entry}.values())

    def remove(self, ruleset: Ruleset, key: str) -> Ruleset:
        rest = self.holding(ruleset, (entry for entry in self.entries(ruleset).values() if entry.key != key))
        return replace(rest, rules=forget_strangers(rest.rules))

    def choose(self, ruleset: Ruleset, shown: Sequence[str], in_play: Sequence[str]) -> Ruleset:
        entries = (
            replace(entry, **{self.aside: key not in in_play}) if key in shown else entry
            for key, entry in self.entries(ruleset).items()
        )
        return self.holding(ruleset, entries)

    def keep_missing(self, ruleset: Ruleset, adopted: Ruleset) -> Ruleset:
        """Put back each adopted entry that `ruleset` lacks, marked as set aside."""
        entries = self.entries(ruleset)
        missing = (entry for key, entry in self.entries(adopted).items() if key not in entries)
        return self.holding(
            ruleset, [*entries.values(), *(replace(e, **{self.aside: True}) for e in missing)]
        )


def _require_unused_name(entry: Any, others: Iterable[Any]) -> None:
    name = local(entry.name)
    if any(local(other.name).casefold() == name.casefold() for other in others):
        raise Refused("name-taken", gettext("The name “%(name)s” is already in this list."), name=name)


def _tribe_summary(habitat: Habitat, rules: Rules) -> list[str]:
    words = gettext("Opens with Population %(population)s, Insurgency %(insurgency)s, cells %(cells)s")
    return [
        words % {"population": habitat.population, "insurgency": habitat.insurgency, "cells": habitat.cells}
    ]


def _watcher_summary(operation: WatcherOperationType, rules: Rules) -> list[str]:
    effects = describe.watcher_effects(operation, rules)
    return [describe.squad_cost(operation.cost), *effects, describe.visibility(operation)]


_TOO_MANY_OPERATIONS = _("A side can have %(limit)s operations at most, counting the retired ones.")

TRIBES = Listing(
    noun="tribe",
    side="rules",
    attribute="habitats",
    aside="left_out",
    limit=MAX_TRIBES,
    basics=catalogue.TRIBE,
    details=catalogue.OPENING,
    blank=lambda ruleset: replace(new_habitat("", ruleset.rules.habitats), key=""),
    summary=_tribe_summary,
    title=_("Tribes"),
    add_label=_("Add a tribe"),
    details_title=_("Opening values"),
    added=_("New tribe: %(name)s (%(summary)s)"),
    full=_("A campaign can have %(limit)s tribes at most, counting those that are left out."),
)
OPERATIONS = Listing(
    noun="operation",
    side="rules",
    attribute="operations",
    aside="retired",
    limit=MAX_OPERATIONS,
    basics=catalogue.OPERATION,
    details=catalogue.OPERATION_EFFECTS,
    blank=lambda ruleset: OperationType("", "", "", success_dice=6, danger_dice=1),
    summary=describe.operation_summary,
    title=_("Resistance operations"),
    add_label=_("Add an operation"),
    details_title=_("On success"),
    added=_("New operation: %(name)s (%(summary)s)"),
    full=_TOO_MANY_OPERATIONS,
)
WATCHER_OPERATIONS = Listing(
    noun="watcher-operation",
    side="watchers",
    attribute="operations",
    aside="retired",
    limit=MAX_OPERATIONS,
    basics=catalogue.WATCHER_OPERATION,
    details=catalogue.WATCHER_EFFECTS,
    blank=lambda ruleset: WatcherOperationType("", "", "", Squads(1, 0)),
    summary=_watcher_summary,
    title=_("Watcher operations"),
    add_label=_("Add a Watcher operation"),
    details_title=_("In its habitat"),
    added=_("New Watcher operation: %(name)s (%(summary)s)"),
    full=_TOO_MANY_OPERATIONS,
)
LISTINGS = (TRIBES, OPERATIONS, WATCHER_OPERATIONS)
