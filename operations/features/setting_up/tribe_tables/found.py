"""These types hold a table as it was found in a grid, before its values are judged."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from msgspec import Struct

from insurgency.rules.ruleset import MAX_TRIBES

from .grid import GridRow, Unreadable, at, shortened
from .words import Measure, is_unrest, label, measure_of, might_mean_cells, round_in


class GridField(Struct, frozen=True):
    row: GridRow
    column: int

    @property
    def text(self) -> str:
        return self.row.text(self.column)

    @property
    def place(self) -> str:
        return self.row.place(self.column)


class FoundTribe(Struct, frozen=True):
    name: GridField
    values: dict[Measure, GridField]


class Found(Struct, frozen=True):
    """This is a table, or something that was meant as one."""

    # The head is the row of headings or, if the tribes run across, the row of their names.
    head: GridRow
    records: list[FoundTribe] = []
    # `round` is the one that the table itself names, whatever its title says.
    round: int | None = None
    notes: list[str] = []
    # If there are no records, `trouble` says why the table cannot be read.
    trouble: Unreadable | None = None
    # The rows above the table may hold its title.
    above: list[GridRow] = []

    @property
    def rows(self) -> list[GridRow]:
        return [self.head, *(e.row for tribe in self.records for e in (tribe.name, *tribe.values.values()))]

    @property
    def lines(self) -> range:
        numbers = [row.line for row in self.rows]
        return range(min(numbers), max(numbers) + 1)


class Incomplete(Unreadable):
    """A table lacks a heading. This is reported only if there is no better table beside it."""


def measures_among(headings: Iterable[GridField], place: str) -> dict[Measure, GridField]:
    marked = [(measure_of(heading.text), heading) for heading in headings]
    if any(measure == "insurgency" and not is_unrest(heading.text) for measure, heading in marked):
        marked = [(measure, heading) for measure, heading in marked if not is_unrest(heading.text)]
    measures: dict[Measure, GridField] = {
        measure: heading for measure, heading in reversed(marked) if measure
    }
    needed: tuple[Measure, ...] = ("population", "insurgency")
    for wanted in needed:
        if wanted not in measures:
            cause = _("The table has no heading “%(measure)s”.") % {"measure": label(wanted)}
            raise Incomplete(at(place, cause))
    for measure, heading in marked:
        if measure and heading is not measures[measure]:
            raise headed_twice(label(measure), measures[measure], heading)
        if "cells" not in measures and might_mean_cells(heading.text):
            cause = _("Does “%(heading)s” mean the tribes' cells? Call it “Cells” if so, or else remove it.")
            raise Unreadable(at(heading.place, cause % {"heading": shortened(heading.text)}))
    return measures


def headed_twice(heading: str, first: GridField, second: GridField) -> Unreadable:
    cause = _("“%(heading)s” is there twice; the first is at %(place)s. Keep only the one that counts.")
    return Unreadable(at(second.place, cause % {"heading": heading, "place": first.place}))


def ragged(row: GridRow, headings: GridRow) -> Unreadable:
    cause = _(
        "The number of fields is %(count)s here but %(expected)s at %(place)s, "
        "so it is unclear which value belongs where."
    )
    about = {"count": len(row.fields), "expected": len(headings.fields), "place": headings.place()}
    return Unreadable(at(row.place(), cause % about))


def too_many_tribes(place: str) -> Unreadable:
    cause = _("The table has more than %(limit)s tribes, which is the limit.")
    return Unreadable(at(place, cause % {"limit": MAX_TRIBES}))


def left_out(entry: GridField) -> str:
    text = entry.text or " ".join(entry.row.fields).strip()
    return at(entry.place, _("“%(text)s” is left out.") % {"text": shortened(text)})


def round_of(corner: str, headings: GridRow) -> int | None:
    """Return the round in the table's corner, or else the one round that its headings name."""
    if corner.isdecimal() and len(corner) < 10:
        return int(corner)
    for texts in ([corner], headings.fields):
        if rounds := {round_in(text) for text in texts} - {None}:
            return rounds.pop() if len(rounds) == 1 else None
    return None
