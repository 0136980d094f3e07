"""Tables with a column of headings, and a tribe in each column beside it."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules.ruleset import MAX_TRIBES
from tribes.habitats import default_habitat

from .found import Found, FoundTribe, GridField, left_out, measures_among, ragged, round_of, too_many_tribes
from .grid import Grid, GridRow, Unreadable, at, shortened
from .values import is_blank, is_figure
from .words import is_prose, measure_of, might_mean_cells, name_rank, tribe_name

# A table's other rows are looked for within this many rows of its measures.
REACH = 20
# The limit leaves room for totals and the like. The tribes themselves are counted later.
MAX_COLUMNS = 2 * MAX_TRIBES


def heading_columns(grid: Grid, heading_rows: list[int]) -> dict[int, list[int]]:
    """Map each column that has measures with values beside them to the rows of those measures."""
    columns = defaultdict(list)
    taken = set(heading_rows)
    for index, row in enumerate(grid):
        if index in taken or len(row.fields) < 2:
            continue
        headed = [column for column, text in enumerate(row.fields) if text and measure_of(text)]
        if headed and (any(map(is_figure, row.fields)) or not _is_sentence(row)):
            # A second column of headings means two tables side by side, which is enough to refuse both.
            for column in headed[:2]:
                columns[column].append(index)
    return columns


def one_below_another(grid: Grid, column: int, indexes: list[int]) -> Iterator[tuple[Grid, list[int]]]:
    """Yield each table's part of the grid and its measures' rows. A repeated measure begins a new table."""
    groups: list[list[int]] = []
    seen: set[object] = set()
    for index in indexes:
        measure = measure_of(grid[index].text(column))
        # A measure that repeats with no row of names between is one table with a doubled heading.
        if not groups or (measure in seen and index > groups[-1][-1] + 1 and len(seen) > 1):
            groups.append([])
            seen = set()
        groups[-1].append(index)
        seen.add(measure)
    starts = [0, *(group[-1] + 1 for group in groups[:-1])]
    ends = [*(group[0] - 1 for group in groups[1:]), len(grid)]
    for group, start, end in zip(groups, starts, ends, strict=True):
        yield grid[start:end], [index - start for index in group]


def table_across(grid: Grid, column: int, indexes: list[int]) -> Found | None:
    rows = [grid[index] for index in indexes]
    columns = sorted({c for row in rows for c, text in enumerate(row.fields) if is_figure(text)})
    if not columns:
        return None
    if len(columns) > MAX_COLUMNS:
        raise too_many_tribes(rows[0].place())
    top, bottom = _extent(grid, indexes, columns)
    block = grid[top:bottom]
    measures = measures_among([GridField(row, column) for row in block], block[0].place())
    written = _names_row(block, rows, column, columns)
    notes: list[str] = []
    names = _aligned(written, rows, column, notes)
    if names.sheet is None:
        for row in rows:
            if len(row.fields) < _width(names) or any(map(is_figure, row.fields[len(names.fields) :])):
                raise ragged(row, names)
    notes += [
        left_out(GridField(row, column))
        for row in block
        if row is not written and not any(row is entry.row for entry in measures.values())
    ]
    records = [
        FoundTribe(
            GridField(names, place),
            {measure: GridField(entry.row, place) for measure, entry in measures.items()},
        )
        for place in range(max(map(_width, [names, *rows])))
        if place != column and (names.text(place) or place in columns)
    ]
    return Found(written, records, round_of(names.text(column), written), notes)


def _width(row: GridRow) -> int:
    return max(column for column, text in enumerate(row.fields) if text) + 1


def _is_sentence(row: GridRow) -> bool:
    return 2 * sum(map(is_prose, row.fields)) >= len(row.fields)


def _has_known_tribes(row: GridRow) -> bool:
    return any(default_habitat(tribe_name(text)) for text in row.fields)


def _extent(grid: Grid, indexes: list[int], columns: list[int]) -> tuple[int, int]:
    def belongs(row: GridRow) -> bool:
        filled = [text for column in columns if (text := row.text(column))]
        return 2 * len(filled) >= len(columns) or (bool(filled) and might_mean_cells(row.text(0)))

    top, bottom = indexes[0], indexes[-1] + 1
    while top > max(0, indexes[0] - REACH) and belongs(grid[top - 1]):
        top -= 1
    while bottom < min(len(grid), indexes[-1] + REACH) and belongs(grid[bottom]):
        bottom += 1
    return top, bottom


def _names_row(block: list[GridRow], measures: list[GridRow], column: int, columns: list[int]) -> GridRow:
    def holds_names(row: GridRow) -> bool:
        texts = [row.text(place) for place in columns]
        return 2 * sum(not is_blank(text) and not is_figure(text) for text in texts) >= len(texts)

    others = [row for row in block if row not in measures]
    ranked = [(rank, row) for row in others if (rank := name_rank(row.text(column))) is not None]
    headed = [row for _rank, row in sorted(ranked, key=lambda pair: pair[0])]
    above = [row for row in block[: block.index(measures[0])] if not _is_sentence(row)]
    # A title with commas in it may come first, but is seldom as wide as the table.
    above.sort(key=lambda row: (not _has_known_tribes(row), _width(row) <= columns[-1]))
    if names := next(filter(holds_names, headed + above), headed[0] if headed else None):
        return names
    raise Unreadable(at(measures[0].place(), _("The table has no names of tribes.")))


def _aligned(names: GridRow, measures: list[GridRow], column: int, notes: list[str]) -> GridRow:
    """Shift the names over their columns, if an empty corner was lost or a title precedes them."""
    if names.sheet is not None or column or name_rank(names.text(0)) is not None:
        return names
    extra = {len(names.fields) - len(row.fields) for row in measures}
    if extra == {-1} and names.text(0) and not is_prose(names.text(0)):
        cause = _("The corner is missing, so “%(name)s” is taken as the first tribe.")
        notes.append(at(names.place(), cause % {"name": shortened(names.text(0))}))
        return replace(names, fields=["", *names.fields])
    if extra == {1} and (not names.text(1) or name_rank(names.text(1)) is not None):
        return replace(names, fields=names.fields[1:])
    return names
