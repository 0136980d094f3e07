"""Tables in BBCode and HTML, which differ only in their brackets. Closing tags may be missing."""

import re
from collections.abc import Iterator

from .grid import MAX_FIELDS, Grid, GridRow, grid_of, too_many_fields
from .markup import plain
from .titles import TITLE_REACH

_TAG = re.compile(
    r"(?<!\\)(?:\[(/?)(table|tr|td|th)([= ][^\[\]]{0,500})?\]|<(/?)(table|tr|td|th)(\s[^<>]{0,2000})?>)",
    re.IGNORECASE,
)
_SPAN = re.compile(r"colspan\W{1,3}(\d{1,2})", re.IGNORECASE)


def tagged_grids(text: str) -> tuple[list[Grid], str]:
    """Return the tables, and the text around them with its line numbers unchanged.

    Each table's grid begins with the lines since the table before, which may hold its title.
    """
    tables: list[list[GridRow]] = [[]]
    leads: list[list[GridRow]] = [[]]
    around = []
    fields: list[str] | None = None
    span = 0
    for before, line, tag, attributes in _tags(text):
        if fields is not None and span:
            fields += [plain(before), *[""] * (span - 1)]
            before = "\n" * before.count("\n")
        elif not tables[-1]:
            first = line - before.count("\n")
            lines = list(enumerate(before.split("\n"), first))[-TITLE_REACH:]
            leads[-1] += [GridRow(number, [plain(words)]) for number, words in lines]
        around.append(before)
        span = 0
        if tag in ("td", "th"):
            if fields is None:
                fields = []
                tables[-1].append(GridRow(line, fields, table_row=len(tables[-1]) + 1))
            wide = _SPAN.search(attributes)
            span = max(1, int(wide[1])) if wide else 1
        elif tag not in ("/td", "/th"):
            fields = None
            if tag.endswith("table") and tables[-1]:
                tables.append([])
                leads.append([])
        around.append("\n" * attributes.count("\n"))
    grids = [grid_of([*lead, *rows]) for lead, rows in zip(leads, tables, strict=True) if rows]
    return grids, "".join(around)


def _tags(text: str) -> Iterator[tuple[str, int, str, str]]:
    """Yield the text before each tag, and the tag's line, name and attributes. The end closes a table."""
    done, line = 0, 1
    for count, found in enumerate(_TAG.finditer(text)):
        if count > MAX_FIELDS:
            raise too_many_fields()
        slash, name, attributes = found.group(1, 2, 3) if found[2] else found.group(4, 5, 6)
        before = text[done : found.start()]
        line += before.count("\n")
        yield before, line, slash + name.lower(), attributes or ""
        line += found[0].count("\n")
        done = found.end()
    yield text[done:], line, "/table", ""
