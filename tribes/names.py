"""Names as the reader should see them: defaults in their language, a group's own as typed."""

from collections.abc import Iterable

from django.utils.translation import gettext, gettext_noop

from insurgency.rules import PLAYERS_CELL, Band, Habitat, OperationType, Rules, WatcherOperationType, defaults

from .models import Cell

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


def cell_name(cell: Cell) -> str:
    if cell.name:
        return cell.name
    if cell.key == PLAYERS_CELL:
        return gettext("The players' cell")
    lap, place = divmod(cell.number - 1, len(CODE_NAMES))
    return gettext(CODE_NAMES[place]) + (f" {lap + 1}" if lap else "")


class Names:
    """Turns the keys in orders and events into names. A key that it does not know stands for itself."""

    def __init__(self, rules: Rules, cells: Iterable[Cell]) -> None:
        self.rules = rules
        self.habitats: dict[str, Habitat] = {habitat.key: habitat for habitat in rules.habitats}
        self.operations: dict[str, OperationType] = {
            operation.key: operation for operation in rules.operations
        }
        self.cells = {cell.key: cell for cell in cells}

    def tribe(self, key: str) -> str:
        return local(self.habitats[key].name) if key in self.habitats else key

    def operation(self, key: str) -> str:
        return local(self.operations[key].name) if key in self.operations else key

    def cell(self, key: str) -> str:
        return cell_name(self.cells[key]) if key in self.cells else key

    def cell_list(self, keys: Iterable[str]) -> str:
        return ", ".join(map(self.cell, keys))
