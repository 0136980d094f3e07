"""Every format is first turned into a grid: rows of plain text that know where they came from."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from msgspec import Struct

from insurgency.rules.ruleset import MAX_TRIBES

MAX_BYTES = 1024 * 1024
MAX_FIELDS = 100_000
QUOTED_LENGTH = 40


class Unreadable(Exception):
    """A table or a number cannot be made out. The message names the cause, and the place if there is one."""


class GridRow(Struct, frozen=True):
    line: int
    fields: list[str]
    after_gap: bool = False
    # The row's number in its table is kept, since BBCode and HTML may put a whole table on one line.
    table_row: int | None = None
    sheet: str | None = None

    def text(self, column: int) -> str:
        return self.fields[column] if column < len(self.fields) else ""

    def place(self, column: int | None = None) -> str:
        about = {"line": self.line, "row": self.table_row, "sheet": self.sheet}
        if self.sheet is not None:
            if column is None:
                return _("sheet “%(sheet)s”, row %(line)s") % about
            return _("sheet “%(sheet)s”, cell %(cell)s") % (
                about | {"cell": f"{_letters(column)}{self.line}"}
            )
        row = (_("line %(line)s (table row %(row)s)") if self.table_row else _("line %(line)s")) % about
        if column is None:
            return row
        return _("%(row)s, column %(column)s") % {"row": row, "column": column + 1}


Grid = list[GridRow]


def _letters(column: int) -> str:
    laps, letter = divmod(column, 26)
    return (_letters(laps - 1) if laps else "") + chr(ord("A") + letter)


def grid_of(rows: Iterable[GridRow]) -> Grid:
    """Leave out the empty rows, and mark the row after each gap."""
    grid: Grid = []
    gap, filled = False, 0
    for row in rows:
        if any(row.fields):
            grid.append(GridRow(row.line, row.fields, gap, row.table_row, row.sheet))
            filled += len(row.fields) - row.fields.count("")
            if filled > MAX_FIELDS:
                raise too_many_fields()
        gap = not any(row.fields)
    return grid


def too_many_fields() -> Unreadable:
    return Unreadable(
        _("This has far more rows or columns than %(limit)s tribes can need. Bring only the table.")
        % {"limit": MAX_TRIBES}
    )


def at(place: str, cause: str) -> str:
    return f"{place[0].upper()}{place[1:]}: {cause}"


def shortened(text: str) -> str:
    return text if len(text) <= QUOTED_LENGTH else f"{text[:QUOTED_LENGTH]}…"
