"""Reads one line as one order, and only if there is just one way to read it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import prod
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from operations.features.setting_up.tribe_tables.grid import shortened
from operations.models.orders import WrittenOrder
from tribes.errors import Refused
from tribes.models import Role

from .vocabulary import FILLER, HOME, IDLE, PLAYERS, Meaning, Vocabulary, fold, phrase, split

MOST_READINGS = 256

# This matches odds as the pages show them, which people copy along with an order.
_ODDS = re.compile(
    r"(?<=[ (\[|<>~])\d{1,3}(?:[.,]\d{1,2})? ?%(?: (?:success|risk|chance|erfolg|risiko)\b)?", re.IGNORECASE
)
_CELL = {"cell", "zelle"}
_CELL_OF = re.compile(r"\b(?:cell of(?: the)?|zelle de[rs])$")
_JOINING = {"+", "&", "and", "with", "und", "mit"}
_AIMING = set(phrase("for against at on to near among of over für gegen bei beim zu auf nach"))


class Mention(NamedTuple):
    """A mention is the part of a line that names one thing, with all that it could mean."""

    typed: str
    meanings: set[Meaning]
    # The lead is the small words and signs between the previous part and this one.
    lead: tuple[str, ...] = ()


def read_line(vocabulary: Vocabulary, line: str) -> WrittenOrder:
    """Read a line as an order, or raise `Refused`. Cells that lie low make an order with no type."""
    parts = _without_homes(vocabulary, parts_of(vocabulary, line), line)
    doubtful = [part for part in parts if len(part.meanings) > 1]
    if prod(len(part.meanings) for part in doubtful[:MOST_READINGS]) > MOST_READINGS:
        raise _ambiguous(vocabulary, doubtful[0])
    sure = dict.fromkeys(meaning for part in parts if len(part.meanings) == 1 for meaning in part.meanings)
    orders: dict[WrittenOrder, tuple[Meaning, ...]] = {}
    troubles = []
    for choices in _choices(sure, doubtful):
        try:
            orders[_order(vocabulary, [*sure, *choices])] = choices
        except Refused as trouble:
            troubles.append(trouble)
        if len(orders) > 1:
            differences = zip(doubtful, *orders.values(), strict=True)
            raise _ambiguous(vocabulary, next(part for part, one, other in differences if one != other))
    if not orders:
        raise troubles[0]
    ((order, choices),) = orders.items()
    chosen = iter(choices)
    _require_one_crew(parts, [next(chosen if len(p.meanings) > 1 else iter(p.meanings)) for p in parts])
    return order


def _choices(sure: Iterable[Meaning], doubtful: list[Mention]) -> Iterable[tuple[Meaning, ...]]:
    """Yield the ways to settle the doubtful parts, skipping any with two operations or habitats."""

    def single(meanings: Iterable[Meaning]) -> set[Meaning]:
        return {each for each in meanings if each.kind in ("operation", "habitat") and each != HOME}

    def is_possible(meanings: frozenset[Meaning]) -> bool:
        named = single(meanings)
        return len(named) == len({meaning.kind for meaning in named})

    ways: dict[frozenset[Meaning], tuple[Meaning, ...]] = {frozenset(single(sure)): ()}
    for part in doubtful:
        grown = {
            named | {meaning}: (*way, meaning)
            for named, way in ways.items()
            for meaning in sorted(part.meanings)
        }
        ways = {named: way for named, way in grown.items() if is_possible(named)} or grown
    return ways.values()


def _require_one_crew(parts: list[Mention], reading: list[Meaning]) -> None:
    """Cells go together only if the line joins them, unlike in "Ember sabotages for the players"."""
    crew: set[Meaning] = set()
    for place, (part, meaning) in enumerate(zip(parts, reading, strict=True)):
        if meaning.kind != "cell":
            continue
        if crew and meaning not in crew:
            joined = reading[place - 1].kind == "cell" or _JOINING.intersection(part.lead)
            if not joined or _AIMING.intersection(part.lead):
                words = _("It is unclear whether “%(word)s” takes part. Join the cells of one order with +.")
                raise Refused("ambiguous", words, word=shortened(part.typed))
        crew.add(meaning)
    said = [meaning.kind for meaning in reading if meaning.kind in ("cell", "operation")]
    if len(crew) > 1 and list(pairwise(said)).count(("cell", "operation")) > 1:
        words = _("It may be one order or two. Join the cells with +, or write one order to a line.")
        raise Refused("two-orders", words)


def _words(vocabulary: Vocabulary, line: str) -> Iterator[str]:
    """Split a line into words, reading "Pin-point" as one and "Dachszelle" as two."""
    known, typed = vocabulary.words, split(_ODDS.sub(" ", line))
    at = 0
    while at < len(typed):
        word, halves = fold(typed[at]), typed[at : at + 2]
        whole = "".join(halves)
        if whole.isalpha() and fold(whole) in known and not known.issuperset(map(fold, halves)):
            yield whole
            at += 1
        elif word not in known and word.endswith("zelle") and _is_habitat(vocabulary, word[:-5]):
            yield from (typed[at][:-5], typed[at][-5:])
        else:
            yield typed[at]
        at += 1


def _is_habitat(vocabulary: Vocabulary, word: str) -> bool:
    return bool(word) and any(meaning.kind == "habitat" for meaning in vocabulary.read([word], 0)[1])


def parts_of(vocabulary: Vocabulary, line: str) -> list[Mention]:
    typed = list(_words(vocabulary, line))
    words = [fold(word) for word in typed]
    parts, start, last_end, has_operation = [], 0, 0, False
    while start < len(words):
        length, meanings = vocabulary.read(words, start)
        if not meanings:
            cause = (
                _("“%(word)s” is no habitat, and no operation of the Watchers.")
                if vocabulary.side == Role.GM
                else _("“%(word)s” is no cell, operation or habitat.")
            )
            raise Refused("unknown-word", cause, word=shortened(typed[start]))
        end = start + length
        if meanings != {FILLER}:
            lead = tuple(words[last_end:start])
            following = next((word for word in words[end : end + 3] if word not in ("s", "tribe")), "")
            if vocabulary.side == Role.PLAYER and (
                following in _CELL or _CELL_OF.search(" ".join(lead[-3:]))
            ):
                # After the operation, as in "recruits a Dog cell", the words may name its place instead.
                is_place = has_operation and not _JOINING.intersection(lead)
                meanings = _cells_of(vocabulary, meanings) | (meanings if is_place else set())
                lead = tuple(word for word in lead if word != "of")
            parts.append(Mention(" ".join(typed[start:end]), meanings, lead))
            has_operation = has_operation or any(meaning.kind == "operation" for meaning in meanings)
            last_end = end
        start = end
    return parts


def _cells_of(vocabulary: Vocabulary, meanings: set[Meaning]) -> set[Meaning]:
    """Replace each habitat among the meanings with its cells, as in "the Reptile cell"."""
    tribes = {meaning for meaning in meanings if meaning.kind == "habitat" and meaning != HOME}
    cells = (vocabulary.residents.get(tribe) or {Meaning("absent", tribe.key)} for tribe in tribes)
    return (meanings - tribes).union(*cells)


def _without_homes(vocabulary: Vocabulary, parts: list[Mention], line: str) -> list[Mention]:
    """In "Moss (Reptile): Sabotage, Ape" the brackets say whose cell it is, and not where it goes."""
    bracketed = set(map(phrase, re.findall(r"\(([^()]*)\)", line)))
    kept = parts[:1] + [
        part
        for before, part in pairwise(parts)
        if not (
            phrase(part.typed) in bracketed
            and part.meanings & set(map(vocabulary.homes.get, before.meanings))
        )
    ]
    return kept if any(meaning.kind == "habitat" for part in kept for meaning in part.meanings) else parts


def _order(vocabulary: Vocabulary, reading: Sequence[Meaning]) -> WrittenOrder:
    if absent := next((meaning for meaning in reading if meaning.kind == "absent"), None):
        tribe = vocabulary.titles[Meaning("habitat", absent.key)]
        raise Refused("no-cell", _("%(tribe)s: this tribe has no cell."), tribe=tribe)
    if HOME in reading:
        homes = {vocabulary.homes.get(meaning) for meaning in reading if meaning.kind == "cell"}
        home = homes.pop() if len(homes) == 1 else None
        if home is None or home not in vocabulary.titles:
            raise Refused("no-habitat", _("It is unclear which habitat is home here. Name it."))
        reading = [home if meaning == HOME else meaning for meaning in reading]

    def named(kind: str) -> list[str]:
        return sorted({meaning.key for meaning in reading if meaning.kind == kind})

    cells, operations, habitats, bonuses = map(named, ("cell", "operation", "habitat", "bonus"))
    for kind, keys in (("operation", operations), ("habitat", habitats)):
        if len(keys) > 1:
            names = _listed(vocabulary, (meaning for meaning in reading if meaning.kind == kind), _("and"))
            raise Refused("two-orders", _("It names %(names)s. Write one order to a line."), names=names)
    if vocabulary.side == Role.PLAYER and not cells:
        raise Refused("no-cell", _("It names no cell."))
    if not operations:
        raise Refused("no-operation", _("It names no operation."))
    if operations == [IDLE.key]:
        return WrittenOrder("", "".join(habitats), tuple(cells))
    if not habitats:
        raise Refused("no-habitat", _("It names no habitat."))
    return WrittenOrder(
        operations[0], habitats[0], tuple(cells), "disinformation" in bonuses, "scouting" in bonuses
    )


def _listed(vocabulary: Vocabulary, meanings: Iterable[Meaning], last_word: str) -> str:
    names = dict.fromkeys(vocabulary.titles.get(meaning) or _("lying low") for meaning in meanings)
    return str(get_text_list(list(names)[:6], last_word))


def _ambiguous(vocabulary: Vocabulary, part: Mention) -> Refused:
    if part.meanings == {FILLER, PLAYERS}:
        words = _("“%(word)s” may or may not send your own cell. Write “We”, or leave it out.")
        return Refused("ambiguous", words, word=part.typed)
    meant = sorted(each for each in part.meanings - {FILLER, HOME} if each.kind != "absent")
    names = _listed(vocabulary, meant, _("or"))
    words = _("“%(word)s” can be read in more than one way: %(names)s.")
    return Refused("ambiguous", words, word=shortened(part.typed), names=names)
