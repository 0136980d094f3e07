"""Every tribe table in a text or a workbook, in the order in which they stand, readable or not."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby, pairwise

from django.utils.translation import gettext as _
from msgspec.structs import replace

from tribes.habitats import default_habitat

from .across import heading_columns, one_below_another, table_across
from .delimited import aligned_grid, lines_of, separated_grids, spaced_grid
from .down import is_heading_row, table_down
from .found import Found, Incomplete
from .grid import Grid, GridRow, Unreadable, at, too_many_fields
from .markup import plain
from .tagged import tagged_grids
from .titles import TITLE_REACH
from .workbook import workbook_grids

# The form has two fields for each table, and Django takes a thousand in all.
MAX_TABLES = 350
MAX_CANDIDATES = 2 * MAX_TABLES

_LINE_END = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_NAME_AND_FIGURES = re.compile(r"\W{0,9}([^\W\d_]+)\b(?:\D{1,40}\d+){2,}\D{0,40}")
_NAMES = re.compile(r"[^\W\d_]+")
_LABEL_AND_FIGURES = re.compile(r"\D{1,40}\d+(?:\W{1,40}\d+){2,}\W{0,40}")


def find_in_workbook(data: bytes) -> list[Found]:
    return _each_below_the_last([each for grid in workbook_grids(data) for each in _tables_in(grid)])


def find_in_text(text: str) -> list[Found]:
    tagged, around = tagged_grids(_LINE_END.sub("\n", text))
    lines = lines_of(around)
    tables = [each for grid in tagged for each in _tables_in(grid)]
    tables += _one_to_a_place([each for grid in separated_grids(lines) for each in _tables_in(grid)])
    # All prose has spaces, so they count as separators only where no other separator finds a table.
    for layout in (aligned_grid, spaced_grid):
        rest = _without(tables, lines)
        tables += _whole_tables(layout, rest) if tables else _tables_in(layout(rest))
    tables += _headless(_without(tables, lines), tables)
    return _each_below_the_last(sorted(tables, key=lambda each: each.head.line))


def _tables_in(grid: Grid) -> Iterator[Found]:
    for count, (row, candidate) in enumerate(_candidates(grid)):
        if count > MAX_CANDIDATES:
            raise too_many_fields()
        try:
            found = candidate()
        except Unreadable as trouble:
            found = Found(row, trouble=trouble)
        if found and (found.records or found.trouble):
            top = bisect_left(grid, min(map(_position, found.rows)), key=_position)
            yield replace(found, above=grid[max(0, top - TITLE_REACH) : top])


def _position(row: GridRow) -> tuple[int, int]:
    return row.line, row.table_row or 0


def _candidates(grid: Grid) -> Iterator[tuple[GridRow, Callable[[], Found | None]]]:
    """Yield each row at which a table may begin, with a function that reads it."""
    starts = [index for index, row in enumerate(grid) if len(row.fields) > 1 and is_heading_row(row)]
    for start, end in pairwise([*starts, len(grid)]):
        yield grid[start], partial(table_down, grid, start, end)
    for column, indexes in heading_columns(grid, starts).items():
        for part, own in one_below_another(grid, column, indexes):
            yield part[own[0]], partial(table_across, part, column, own)


def _one_to_a_place(tables: list[Found]) -> list[Found]:
    """Drop the complaint of a missing heading if another separator reads the same lines well."""
    read = {line for each in tables if each.records for line in each.lines}
    return [each for each in tables if not (isinstance(each.trouble, Incomplete) and each.head.line in read)]


def _without(tables: list[Found], lines: list[str]) -> list[str]:
    taken = {line for each in tables if each.head.table_row is None for line in each.lines}
    return ["" if number in taken else line for number, line in enumerate(lines, 1)]


def _whole_tables(layout: Callable[[list[str]], Grid], lines: list[str]) -> list[Found]:
    """Keep only complete tables, since beside other tables an incomplete one is probably prose."""
    try:
        return [each for each in _tables_in(layout(lines)) if each.records]
    except Unreadable:
        # A long story has more words than a grid may have fields. `_headless` reports any table missed here.
        return []


def _headless(lines: list[str], tables: list[Found]) -> Iterator[Found]:
    """Find rows of tribes and figures that are in no table, as their headings are missing or unknown."""
    rows = [GridRow(number, [plain(line)]) for number, line in enumerate(lines, 1) if line.strip()]
    refused = {each.head.line for each in tables if each.trouble}
    index = 0
    for (is_figures, is_tribe), group in groupby(rows, lambda row: _kind_of(row.text(0))):
        run = list(group)
        above = rows[max(0, index - TITLE_REACH) : index]
        index += len(run)
        if not is_figures or len(run) < 2 or not refused.isdisjoint(range(run[0].line - 3, run[-1].line + 2)):
            continue
        if is_tribe or any(_names_tribes(row.text(0)) for row in above[-2:]):
            cause = _("These figures lack the headings Population and Insurgency.")
            yield Found(run[0], trouble=Incomplete(at(run[0].place(), cause)), above=above)


def _kind_of(line: str) -> tuple[bool, bool]:
    """Say whether the line is a word followed by figures, and whether that word is a default tribe."""
    named = _NAME_AND_FIGURES.fullmatch(line)
    is_tribe = bool(named and default_habitat(named[1]))
    return is_tribe or bool(_LABEL_AND_FIGURES.fullmatch(line)), is_tribe


def _names_tribes(line: str) -> bool:
    return sum(default_habitat(word) is not None for word in _NAMES.findall(line)) > 2


def _each_below_the_last(tables: list[Found]) -> list[Found]:
    """A table's title is looked for only in the lines after the table before it."""
    if len(tables) > MAX_TABLES:
        raise Unreadable(_("There are more than %(limit)s tables. Bring fewer.") % {"limit": MAX_TABLES})
    titled = []
    for before, each in zip([None, *tables], tables, strict=False):
        above = each.above
        if before and before.head.sheet == each.head.sheet:
            own_lead = each.head.table_row and before.head.table_row
            above = above if own_lead else [row for row in above if row.line >= before.lines.stop]
        titled.append(replace(each, above=above))
    return titled
