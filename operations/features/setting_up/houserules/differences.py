"""What differs between two rulesets, in words of the active language."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import get_args

from django.utils.translation import gettext as _

from insurgency.rules import Band, Ending, Rules, Ruleset, SquadRow, WatcherRules
from insurgency.rules.ruleset import EndingKey, Frozen
from tribes.conditions import condition_words
from tribes.describe import squad_cost
from tribes.endings import TITLES
from tribes.figures import signed
from tribes.names import Names, local

from . import catalogue
from .listings import OPERATIONS, TRIBES, WATCHER_OPERATIONS, Listing
from .valley import all_borders
from .values import Setting


@dataclass(frozen=True)
class RuleChange:
    words: str
    # A difference in the Watchers' rules is for the GM alone.
    secret: bool

    def __str__(self) -> str:
        return self.words


def differences(old: Ruleset, new: Ruleset) -> list[RuleChange]:
    """The list is empty only if the two rulesets play and look alike."""
    return [
        *(RuleChange(words, False) for words in public_differences(old.rules, new.rules)),
        *(RuleChange(words, True) for words in watcher_differences(old.watchers, new.watchers, new.rules)),
    ]


def public_differences(old: Rules, new: Rules) -> list[str]:
    if old == new:
        return []
    return [
        *_entries(TRIBES, old, new, new),
        *_map(old, new),
        *_entries(OPERATIONS, old, new, new),
        *_bands(old.bands, new.bands),
        *_values(catalogue.RULES, old, new),
        *_endings(old.endings, new.endings, _("Ending"), new),
    ]


def watcher_differences(old: WatcherRules, new: WatcherRules, rules: Rules) -> list[str]:
    found = [*_entries(WATCHER_OPERATIONS, old, new, rules), *_values(catalogue.WATCHERS, old, new)]
    if old.squad_table != new.squad_table:
        found.append(_change(_("Squad table"), _squad_table(old.squad_table), _squad_table(new.squad_table)))
    return [*found, *_endings(old.endings, new.endings, _("Secret ending"), rules)]


def _change(what: object, before: str, after: str) -> str:
    return f"{what}: {before} → {after}"


def _values(settings: Iterable[Setting], old: Frozen, new: Frozen, subject: str = "") -> Iterator[str]:
    for setting in settings:
        if setting.read(old) != setting.read(new):
            what = f"{local(subject)} · {setting.label}" if subject else setting.label
            yield _change(what, setting.said(old), setting.said(new))


def _entries(listing: Listing, old_side: Frozen, new_side: Frozen, rules: Rules) -> Iterator[str]:
    old, new = listing.entries_of(old_side), listing.entries_of(new_side)
    settings = [setting for setting in listing.settings if setting.path != listing.aside]
    for key, entry in new.items():
        about, aside = {"name": local(entry.name)}, getattr(entry, listing.aside)
        if key in old:
            yield from _values(settings, old[key], entry, old[key].name)
        else:
            yield listing.added % {**about, "summary": "; ".join(listing.summary(entry, rules))}
        if aside != (key in old and getattr(old[key], listing.aside)):
            yield (_("%(name)s: in play → out of play") if aside else _("%(name)s: back in play")) % about
    for key in old:
        if key not in new:
            yield _("%(name)s: in play → out of play") % {"name": local(old[key].name)}
    if [key for key in old if key in new] != [key for key in new if key in old]:
        yield _("%(list)s: listed in a new order") % {"list": listing.title}


def _map(old: Rules, new: Rules) -> Iterator[str]:
    places = {habitat.key: (habitat.x, habitat.y) for habitat in old.habitats}
    if moved := [local(h.name) for h in new.habitats if places.get(h.key, (h.x, h.y)) != (h.x, h.y)]:
        yield _("Moved on the map: %(tribes)s") % {"tribes": ", ".join(moved)}
    before, after = all_borders(old), all_borders(new)
    for words, borders, rules in (
        (_("Now neighbours: %(pairs)s"), after - before, new),
        (_("No longer neighbours: %(pairs)s"), before - after, old),
    ):
        if borders:
            names = Names(rules, ())
            pairs = sorted(" – ".join(sorted(map(names.tribe, border))) for border in borders)
            yield words % {"pairs": ", ".join(pairs)}


def _bands(old: Sequence[Band], new: Sequence[Band]) -> Iterator[str]:
    if len(old) == len(new):
        for before, after in zip(old, new, strict=True):
            yield from _values(catalogue.BAND, before, after, before.name)
    else:
        yield _change(_("Moods"), _band_list(old), _band_list(new))


def _band_list(bands: Iterable[Band]) -> str:
    words = _("%(name)s from %(lowest)s (%(dice)s)")
    return ", ".join(
        words % {"name": local(b.name), "lowest": b.lowest, "dice": signed(b.dice)} for b in bands
    )


def _squad_table(rows: Iterable[SquadRow]) -> str:
    words = _("from %(lowest)s: %(squads)s")
    listed = (words % {"lowest": row.lowest, "squads": squad_cost(row.squads)} for row in rows)
    return "; ".join(listed) or _("by share of full Capacity")


def _endings(old: Iterable[Ending], new: Iterable[Ending], kind: str, rules: Rules) -> Iterator[str]:
    def words(ending: Ending | None) -> str:
        if ending and ending.is_own:
            return f"{ending.title} ({condition_words(ending.condition, Names(rules, ()))})"
        return str(ending.limit) if ending else _("none")

    before, after = ({ending.key: ending for ending in endings} for endings in (old, new))
    for key in get_args(EndingKey):
        if before.get(key) != after.get(key):
            limit = f" · {catalogue.ENDING_LIMITS[key].label}" if key in catalogue.ENDING_LIMITS else ""
            yield _change(f"{kind} · {TITLES[key]}{limit}", words(before.get(key)), words(after.get(key)))
