"""Tables with a row of headings, and a tribe in each row below it."""

from django.utils.translation import gettext as _
from msgspec.structs import replace

from .found import (
    Found,
    FoundTribe,
    GridField,
    headed_twice,
    left_out,
    measures_among,
    ragged,
    round_of,
)
from .grid import Grid, GridRow, Unreadable, at
from .values import is_blank, is_figure
from .words import Measure, is_no_tribe, is_prose, is_round_title, measure_of, name_rank, round_in


def is_heading_row(row: GridRow) -> bool:
    measures = {measure_of(text) for text in row.fields if text} - {None}
    if len(measures) == 1 and not any(map(is_figure, row.fields)):
        return any(name_rank(text) is not None for text in row.fields if text)
    return len(measures) > 1


def table_down(grid: Grid, start: int, end: int) -> Found | None:
    """Read the table whose headings are in row `start`, if there are figures under them."""
    headings, body = grid[start], grid[start + 1 : end]
    columns = [column for column, text in enumerate(headings.fields) if measure_of(text)]
    first = next((row for row in body if any(is_figure(row.text(column)) for column in columns)), None)
    if first is None:
        return None
    aligned = _aligned(headings, first)
    entries = [GridField(aligned, column) for column, text in enumerate(aligned.fields) if text]
    measures = {measure: e.column for measure, e in measures_among(entries, headings.place()).items()}
    names = _name_column(entries, first, measures, headings.place())
    notes = [left_out(entry) for entry in entries if entry.column not in (names, *measures.values())]
    records = _Body(aligned, names, measures, notes).records(body)
    return Found(headings, records, round_of(aligned.text(names), headings), notes)


def _aligned(headings: GridRow, first: GridRow) -> GridRow:
    """Shift the headings over their columns, if an empty corner was lost or a title precedes them."""
    extra = len(headings.fields) - len(first.fields)
    if headings.sheet is None and not is_figure(first.text(0)):
        if extra == -1 and measure_of(headings.text(0)):
            return replace(headings, fields=["", *headings.fields])
        if extra == 1 and name_rank(headings.text(0)) is None and name_rank(headings.text(1)) is not None:
            return replace(headings, fields=headings.fields[1:])
    return headings


def _name_column(headings: list[GridField], first: GridRow, measures: dict[Measure, int], place: str) -> int:
    ranked = [(rank, entry) for entry in headings if (rank := name_rank(entry.text)) is not None]
    if ranked:
        surest = min(rank for rank, _entry in ranked)
        best, *others = (entry for rank, entry in ranked if rank == surest)
        if others:
            raise headed_twice(best.text, best, others[0])
        # A field such as "Round 3" may stand among the headings with nothing under it.
        if first.text(best.column) or round_in(best.text) is None:
            return best.column
    for column, text in enumerate(first.fields):
        if text and column not in measures.values() and not is_figure(text):
            return column
    raise Unreadable(at(place, _("The table has no names of tribes.")))


class _Body:
    """This class picks the tribes from the rows under the headings, which may hold prose or other tables."""

    def __init__(self, headings: GridRow, names: int, measures: dict[Measure, int], notes: list[str]) -> None:
        self.headings, self.names, self.measures, self.notes = headings, names, measures, notes
        self.last = max(names, *measures.values())

    def records(self, rows: list[GridRow]) -> list[FoundTribe]:
        records: list[FoundTribe] = []
        # Past a gap and some other text, only a row with figures and the table's shape is still a tribe.
        apart = False
        seen: set[str] = set()
        for row in rows:
            name = GridField(row, self.names)
            values = {measure: GridField(row, column) for measure, column in self.measures.items()}
            texts = [entry.text for entry in values.values()]
            figures, words = sum(map(is_figure, texts)), sum(not is_blank(text) for text in texts)
            if records and not figures and is_round_title(" ".join(row.fields).strip()):
                break
            # A tribe that comes again after other text belongs to a quote or to another table.
            again = apart and figures and name.text in seen
            if again or (records and row.after_gap and not figures and words == len(texts)):
                self.notes.append(at(row.place(), _("The table ends before this.")))
                break
            if self._is_tribe(row, texts, figures, words) and (not apart or (figures and self._fits(row))):
                if not self._fits(row) and not is_no_tribe(name.text):
                    raise ragged(row, self.headings)
                records.append(FoundTribe(name, values))
                seen.add(name.text)
            elif not (apart and len(row.fields) == 1):
                apart = apart or (bool(records) and row.after_gap and (words > 0 or len(row.fields) == 1))
                if figures or len(row.fields) > self.last or not is_prose(row.text(0)):
                    self.notes.append(left_out(name))
        return records

    def _is_tribe(self, row: GridRow, texts: list[str], figures: int, words: int) -> bool:
        name = row.text(self.names)
        if figures:
            bare = any(is_figure(text) and text[-1].isdigit() for text in texts)
            return self._fits(row) or (bare and (figures > 1 or not any(map(is_prose, row.fields))))
        return words > 1 and bool(name) and self._fits(row) and not any(map(is_prose, [name, *texts]))

    def _fits(self, row: GridRow) -> bool:
        if row.sheet is not None or len(row.fields) == len(self.headings.fields):
            return True
        if len(row.fields) < len(self.headings.fields):
            return len(row.fields) > self.last
        # Remarks may run on past the last heading, but a figure there means that the columns have slipped.
        beyond = row.fields[len(self.headings.fields) :]
        return not any(beyond) or not any(map(is_figure, row.fields[self.last + 1 :]))
