"""Names as the reader should see them: defaults in their language, a group's own as typed."""

import re
from collections.abc import Iterable
from functools import cache

from django.conf import settings
from django.utils.functional import cached_property
from django.utils.translation import gettext, gettext_noop, override

from insurgency.rules import PLAYERS_CELL, Band, Habitat, OperationType, Rules, WatcherOperationType, defaults

from .models import Cell
from .models.valley import MAX_CELL_NAME

CODE_NAMES = (
    gettext_noop("Thistle"),
    gettext_noop("Ember"),
    gettext_noop("Bramble"),
    gettext_noop("Flint"),
    gettext_noop("Nettle"),
    gettext_noop("Lantern"),
    gettext_noop("Acorn"),
    gettext_noop("Rust"),
    gettext_noop("Juniper"),
    gettext_noop("Thunder"),
    gettext_noop("Moss"),
    gettext_noop("Splinter"),
    gettext_noop("Hazel"),
    gettext_noop("Frost"),
    gettext_noop("Clover"),
    gettext_noop("Cinder"),
    gettext_noop("Willow"),
    gettext_noop("Pebble"),
    gettext_noop("Ivy"),
    gettext_noop("Spark"),
    gettext_noop("Fern"),
    gettext_noop("Gale"),
    gettext_noop("Birch"),
    gettext_noop("Shard"),
    gettext_noop("Heather"),
    gettext_noop("Tinder"),
    gettext_noop("Reed"),
    gettext_noop("Hail"),
    gettext_noop("Poppy"),
    gettext_noop("Slate"),
    gettext_noop("Alder"),
    gettext_noop("Echo"),
)

# Later cells get one of each, as in "Thornpaw". The two lengths share no factor, so both halves change
# from one cell to the next, and every pair comes once. The hyphens tell translators where a half is joined.
_HEADS = (
    gettext_noop("Thorn-"),
    gettext_noop("Night-"),
    gettext_noop("Iron-"),
    gettext_noop("Storm-"),
    gettext_noop("Silver-"),
    gettext_noop("Winter-"),
    gettext_noop("Moon-"),
    gettext_noop("Stone-"),
    gettext_noop("Mist-"),
    gettext_noop("Copper-"),
    gettext_noop("Shadow-"),
    gettext_noop("Sun-"),
    gettext_noop("Snow-"),
    gettext_noop("Smoke-"),
    gettext_noop("Gold-"),
    gettext_noop("Rain-"),
    gettext_noop("Star-"),
    gettext_noop("Fire-"),
    gettext_noop("Sand-"),
    gettext_noop("Ice-"),
    gettext_noop("Swamp-"),
    gettext_noop("Wind-"),
    gettext_noop("Dust-"),
    gettext_noop("Steel-"),
)
_TAILS = (
    gettext_noop("-paw"),
    gettext_noop("-claw"),
    gettext_noop("-tooth"),
    gettext_noop("-eye"),
    gettext_noop("-heart"),
    gettext_noop("-fur"),
    gettext_noop("-tail"),
    gettext_noop("-wing"),
    gettext_noop("-song"),
    gettext_noop("-path"),
    gettext_noop("-root"),
    gettext_noop("-leaf"),
    gettext_noop("-horn"),
    gettext_noop("-feather"),
    gettext_noop("-step"),
    gettext_noop("-call"),
    gettext_noop("-mane"),
    gettext_noop("-blade"),
    gettext_noop("-dance"),
    gettext_noop("-trail"),
    gettext_noop("-leap"),
    gettext_noop("-breath"),
    gettext_noop("-bite"),
)

# In a solo game this is stored as the name of the players' cell.
OWN_CELL = gettext_noop("Your cell")

_DESCRIBED: tuple[Band | OperationType | WatcherOperationType, ...] = (
    *defaults.BANDS,
    *defaults.OPERATIONS,
    *defaults.WATCHER_OPERATIONS,
)
_DEFAULT_TEXTS = frozenset(
    [habitat.name for habitat in defaults.HABITATS]
    + [text for d in _DESCRIBED for text in (d.name, d.description)]
)


def local(text: str) -> str:
    return gettext(text) if text in _DEFAULT_TEXTS else text


@cache
def in_every_language(text: str) -> tuple[str, ...]:
    translations = []
    for language, _name in settings.LANGUAGES:
        with override(language):
            translations.append(gettext(text))
    return tuple(translations)


def local_spellings(text: str) -> tuple[str, ...]:
    """Returns every text that `local` may return for this one, in any language."""
    return in_every_language(text) if text in _DEFAULT_TEXTS else (text,)


# A code name is kept in pieces, since each piece is translated by itself.
Pieces = tuple[str, ...]


def _joined(pieces: Iterable[str]) -> str:
    """Joins the pieces of a name. Two halves form one word, and a hyphen stands before each further word."""
    return "-".join(pieces).replace("---", "")


def _in_each_language(pieces: Pieces) -> list[str]:
    return [_joined(spelt) for spelt in zip(*map(in_every_language, pieces), strict=True)]


def _coined(number: int) -> Pieces:
    """Returns the pieces of a name that no other cell number has, or none while plain code names last."""
    if number <= len(CODE_NAMES):
        return ()
    lap, place = divmod(number - len(CODE_NAMES) - 1, len(_HEADS) * len(_TAILS))
    pieces = [_HEADS[place % len(_HEADS)], _TAILS[place % len(_TAILS)]]
    while lap:
        lap, place = divmod(lap - 1, len(CODE_NAMES))
        pieces.append(CODE_NAMES[place])
    return tuple(pieces)


def first_name(number: int) -> str:
    """Returns what is stored as the name of the cell with this number, until someone renames it."""
    return _joined(_coined(number))


def _unnamed(cell: Cell) -> tuple[Pieces, str]:
    """Returns the code name of a cell whose stored name is blank, and the number that follows it.

    Only cells that release 1.0 founded have such a number. They keep it, since their players know them by it.
    """
    if cell.key == PLAYERS_CELL:
        return (gettext_noop("The players' cell"),), ""
    lap, place = divmod(cell.number - 1, len(CODE_NAMES))
    return (CODE_NAMES[place],), f" {lap + 1}" if lap else ""


def _parts(cell: Cell, name: str) -> tuple[Pieces, str]:
    """Splits `name` into the pieces of the cell's code name, if it is that in any language, and the rest."""
    if not name:
        return _unnamed(cell)
    coined = (OWN_CELL,) if cell.key == PLAYERS_CELL else _coined(cell.number)
    for pieces, lap in (_unnamed(cell), (coined, "")):
        for spelt in _in_each_language(pieces):
            if name.startswith(spelt + lap) and re.fullmatch(r"( \(\d+\))?", name[len(spelt + lap) :]):
                return pieces, name[len(spelt) :]
    return (), name


def cell_name(cell: Cell, name: str | None = None) -> str:
    """Returns the cell's present name, or the earlier `name` if given, in the reader's language."""
    pieces, rest = _parts(cell, cell.name if name is None else name)
    return _joined(map(gettext, pieces)) + rest


def spellings(cell: Cell) -> set[str]:
    """Returns the cell's name in every language. Living cells must share none, or they are confused."""
    pieces, rest = _parts(cell, cell.name)
    return {(spelt + rest).casefold() for spelt in _in_each_language(pieces) or [""]}


def set_apart(cell: Cell, taken: set[str]) -> bool:
    """Numbers the cell's name if one of its spellings is taken. Returns whether it had to."""
    pieces, lap = _unnamed(cell)
    name, count = cell.name or _joined(pieces) + lap, 1
    while spellings(cell) & taken:
        count += 1
        cell.name = f"{name[: MAX_CELL_NAME - len(f' ({count})')]} ({count})"
    return count > 1


class Names:
    """Turns the keys in orders and events into names. A key that it does not know stands for itself."""

    def __init__(self, rules: Rules, cells: Iterable[Cell], likely: Iterable[Cell] = ()) -> None:
        """`cells` are read only for a key that is not among the `likely`, since fallen cells pile up."""
        self.rules = rules
        self.habitats: dict[str, Habitat] = {habitat.key: habitat for habitat in rules.habitats}
        self.operations: dict[str, OperationType] = {
            operation.key: operation for operation in rules.operations
        }
        self._all, self._likely = cells, likely

    @cached_property
    def cells(self) -> dict[str, Cell]:
        return {cell.key: cell for cell in self._all}

    @cached_property
    def _at_hand(self) -> dict[str, Cell]:
        return {cell.key: cell for cell in self._likely}

    def find_cell(self, key: str) -> Cell | None:
        return self._at_hand.get(key) or self.cells.get(key)

    def tribe(self, key: str) -> str:
        return local(self.habitats[key].name) if key in self.habitats else key

    def operation(self, key: str) -> str:
        return local(self.operations[key].name) if key in self.operations else key

    def sign(self, key: str) -> str:
        return self.operations[key].symbol if key in self.operations else "flag"

    def cell(self, key: str) -> str:
        return cell_name(cell) if (cell := self.find_cell(key)) else key

    def cell_list(self, keys: Iterable[str]) -> str:
        return ", ".join(map(self.cell, keys))
