"""Checks that the parts of a ruleset fit together, which its types alone cannot ensure."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TypeVar

from .conditions import Facts, holds, measured
from .defaults import gettext_noop
from .position import opening_position
from .ruleset import MAX_CELLS, Ending, Frozen, Rules, Ruleset, WatcherRules

T = TypeVar("T")


class Problem(Frozen, frozen=True):
    """`place` is a path such as `rules.bands`. In the reader's language it is `gettext(text) % about`."""

    place: str
    text: str
    about: dict[str, str | int] = {}

    def __str__(self) -> str:
        return self.text % self.about


def problems(ruleset: Ruleset) -> list[Problem]:
    """Lists why a ruleset cannot be played. Each value's own range is checked when it is read from JSON."""
    rules = ruleset.rules
    found = [*_valley(rules), *_bands(rules), *_operations(rules), *_watchers(ruleset.watchers)]
    # The endings are checked last, since they need an opening position, and that needs a sound valley.
    return found or list(_endings(ruleset))


def _repeated(values: Iterable[T]) -> list[T]:
    return [value for value, count in Counter(values).items() if count > 1]


def _shared_keys(place: str, keys: Iterable[str]) -> Iterator[Problem]:
    for key in _repeated(keys):
        yield Problem(place, gettext_noop("The key “%(key)s” is used twice."), {"key": key})


def _valley(rules: Rules) -> Iterator[Problem]:
    place = "rules.habitats"
    keys = [habitat.key for habitat in rules.habitats]
    yield from _shared_keys(place, keys)
    for habitat in rules.habitats:
        for other in dict.fromkeys(habitat.neighbours):
            if other == habitat.key:
                text = gettext_noop("%(habitat)s cannot be its own neighbour.")
                yield Problem(place, text, {"habitat": habitat.name})
            elif other not in keys:
                text = gettext_noop("%(habitat)s has the neighbour “%(key)s”, which is not a habitat.")
                yield Problem(place, text, {"habitat": habitat.name, "key": other})
    if not rules.valley:
        yield Problem(place, gettext_noop("At least one tribe must be in play."))
    cells = sum(habitat.cells for habitat in rules.valley.values())
    if cells > MAX_CELLS:
        text = gettext_noop("The tribes start with %(cells)s cells, and the limit is %(limit)s.")
        yield Problem(place, text, {"cells": cells, "limit": MAX_CELLS})
    if rules.players_home is not None and rules.players_home not in keys:
        text = gettext_noop("The home of the players' cell, “%(key)s”, is not a habitat.")
        yield Problem("rules.players_home", text, {"key": rules.players_home})


def _bands(rules: Rules) -> Iterator[Problem]:
    starts = [band.lowest for band in rules.bands]
    if 0 not in starts:
        yield Problem("rules.bands", gettext_noop("The lowest mood must start at Insurgency 0."))
    for start in _repeated(starts):
        text = gettext_noop("Two moods start at Insurgency %(lowest)s.")
        yield Problem("rules.bands", text, {"lowest": start})


def _operations(rules: Rules) -> Iterator[Problem]:
    yield from _shared_keys("rules.operations", (operation.key for operation in rules.operations))
    if not rules.repertoire:
        yield Problem("rules.operations", gettext_noop("The Resistance needs at least one operation."))


def _watchers(watchers: WatcherRules) -> Iterator[Problem]:
    yield from _shared_keys("watchers.operations", (operation.key for operation in watchers.operations))
    for start in _repeated(row.lowest for row in watchers.squad_table):
        text = gettext_noop("Two rows of the squad table start at Capacity %(lowest)s.")
        yield Problem("watchers.squad_table", text, {"lowest": start})


def _endings(ruleset: Ruleset) -> Iterator[Problem]:
    rules = ruleset.rules
    limits = {ending.key: ending.limit for ending in ruleset.endings}
    for key in _repeated(ending.key for ending in ruleset.endings):
        text = gettext_noop("The ending “%(key)s” is listed twice. It can be public or secret, not both.")
        yield Problem("endings", text, {"key": key})
    if limits.get("uprising", 0) > len(rules.valley):
        text = gettext_noop("An uprising needs %(limit)s tribes in revolt, but only %(tribes)s are in play.")
        yield Problem("endings", text, {"limit": limits["uprising"], "tribes": len(rules.valley)})
    if "time" in limits and limits.get("no-cells", 0) > limits["time"]:
        text = gettext_noop(
            "Time runs out after round %(last)s, before %(limit)s rounds without cells can pass."
        )
        yield Problem("endings", text, {"limit": limits["no-cells"], "last": limits["time"]})
    if any(ending.is_own for ending in rules.endings):
        yield Problem(
            "rules.endings", gettext_noop("An ending with a condition of its own must be secret."), {}
        )
    # Only standard endings are checked. The GM's own may well describe the opening position, to end the game
    # when play returns to it.
    if standard := [ending for ending in ruleset.endings if not ending.is_own]:
        yield from reached_already(standard, Facts(rules, opening_position(rules), round=0))


_REACHED = {
    "uprising": gettext_noop("The uprising is reached already. Tribes in revolt: %(now)s of %(limit)s."),
    "population": gettext_noop("The valley's Population is %(now)s, which is below %(limit)s already."),
    "no-cells": gettext_noop("That ending is reached already. Rounds without cells: %(now)s of %(limit)s."),
    "time": gettext_noop("Round %(limit)s cannot be the last: these rules would apply only after it."),
}
_OWN_REACHED = gettext_noop("The condition of the ending “%(title)s” holds already.")


def reached_already(endings: Iterable[Ending], facts: Facts) -> Iterator[Problem]:
    for ending in endings:
        if holds(ending.clauses, facts):
            now = int(measured(ending.clauses[0], facts) or 0)
            about: dict[str, str | int] = {"limit": ending.limit, "now": now, "title": ending.title}
            yield Problem("endings", _REACHED.get(ending.key, _OWN_REACHED), about)
