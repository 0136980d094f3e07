"""The one tribe table in a text or a workbook."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise

from django.utils.translation import gettext as _

from .across import heading_columns, table_across
from .delimited import aligned_grid, lines_of, separated_grids, spaced_grid
from .down import is_heading_row, table_down
from .found import Found, Incomplete
from .grid import Grid, Unreadable, too_many_fields
from .tagged import tagged_grids
from .workbook import workbook_grids

MAX_CANDIDATES = 200

_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")


def find_in_workbook(data: bytes) -> Found:
    return _first_table([lambda: workbook_grids(data)])


def find_in_text(text: str) -> Found:
    tagged, around = tagged_grids(_LINE_END.sub("\n", text))
    lines = lines_of(around)
    # Spaces part the words of any prose, so they count as separators only when nothing else does.
    return _first_table(
        [
            lambda: [*tagged, *separated_grids(lines)],
            lambda: [aligned_grid(lines)],
            lambda: [spaced_grid(lines)],
        ]
    )


def _first_table(attempts: Iterable[Callable[[], list[Grid]]]) -> Found:
    for attempt in attempts:
        if table := _only_table(attempt()):
            return table
    raise Unreadable(
        _(
            "No tribe table was found. It needs the headings Population and Insurgency "
            "(or Bevölkerung and Aufruhr), the tribes' names, and a number for each."
        )
    )


def _only_table(grids: list[Grid]) -> Found | None:
    table: Found | None = None
    incomplete: Incomplete | None = None
    for count, candidate in enumerate(candidate for grid in grids for candidate in _candidates(grid)):
        if count > MAX_CANDIDATES:
            raise too_many_fields()
        try:
            found = candidate()
        except Incomplete as trouble:
            incomplete = incomplete or trouble
            continue
        if found and found.records:
            if table and _contents(table) != _contents(found):
                raise Unreadable(
                    _("There are two tribe tables, at %(first)s and at %(second)s. Bring only one.")
                    % {"first": table.place, "second": found.place}
                )
            table = table or found
    if incomplete and not table:
        raise incomplete
    return table


def _candidates(grid: Grid) -> Iterator[Callable[[], Found | None]]:
    starts = [index for index, row in enumerate(grid) if len(row.fields) > 1 and is_heading_row(row)]
    for start, end in pairwise([*starts, len(grid)]):
        yield partial(table_down, grid, start, end)
    for column, indexes in heading_columns(grid, starts).items():
        yield partial(table_across, grid, column, indexes)


def _contents(table: Found) -> list[tuple[str, dict[str, str]]]:
    """A post that quotes itself has the same table twice, and that leaves no doubt."""
    return [
        (record.name.text, {measure: entry.text for measure, entry in record.values.items()})
        for record in table.records
    ]
