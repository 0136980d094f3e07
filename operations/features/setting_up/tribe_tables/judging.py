"""Judging reads the tribes from one table, and lists all that is wrong in it or left out."""

from contextlib import suppress
from typing import Annotated

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Meta, Struct

from insurgency.rules.ruleset import MAX_TRIBES
from tribes.models.campaigns import MAX_ROUND

from .found import Found, FoundTribe, Incomplete, left_out, too_many_tribes
from .grid import Unreadable, at, shortened
from .roster import TribeFigures, cells_trouble, name_trouble, repeats
from .titles import round_above
from .values import is_blank, is_change, is_figure, read_value
from .words import MEASURES, is_no_tribe, tribe_name

MAX_NOTES = 20


class TribeTable(Struct, frozen=True, omit_defaults=True):
    place: Annotated[str, Meta(min_length=1)]
    round: Annotated[int, Meta(ge=1, le=MAX_ROUND)] | None
    # The drafts hold every tribe as text, with wrong values as they were written, for the GM to correct.
    drafts: Annotated[list[dict[str, str]], Meta(max_length=MAX_TRIBES)] = []
    # Only the tribes with no mistake are listed here.
    tribes: Annotated[list[TribeFigures], Meta(max_length=MAX_TRIBES)] = []
    notes: list[str] = []
    problems: list[str] = []
    # The remark says why the table's round should be checked, or why the table was dropped.
    remark: str = ""
    dropped: bool = False


def judge(table: Found) -> TribeTable:
    place = table.head.place()
    number, doubt = round_above(table.above) if table.round is None else (table.round, "")
    if number is not None and not 1 <= number <= MAX_ROUND:
        number, doubt = None, at(place, _("A round's number is from 1 to %(most)s.") % {"most": MAX_ROUND})
    try:
        return _judge(table, number, doubt)
    except Incomplete as trouble:
        return TribeTable(place, number, remark=f"{trouble} {_('This table is left out.')}", dropped=True)
    except Unreadable as trouble:
        return TribeTable(place, number, problems=[str(trouble)])


def _judge(table: Found, number: int | None, doubt: str) -> TribeTable:
    if table.trouble:
        raise table.trouble
    notes = list(table.notes)
    records = _tribes_among(table, notes)
    names = [tribe_name(record.name.text) for record in records]
    firsts = dict(repeats(names))
    drafts, tribes, problems = [], [], []
    for index, (name, record) in enumerate(zip(names, records, strict=True)):
        draft, troubles = _draft(name, record)
        if index in firsts:
            cause = _("“%(name)s” is there twice; the first is at %(place)s.")
            about = {"name": shortened(name), "place": records[firsts[index]].name.place}
            troubles.append(at(record.name.place, cause % about))
        drafts.append(draft)
        problems += troubles
        if not troubles:
            tribes.append(TribeFigures(name, *(int(draft[measure]) for measure in MEASURES)))
    if trouble := cells_trouble(tribes):
        problems.append(at(table.head.place(), trouble))
    if hidden := len(notes[MAX_NOTES:]):
        more = ngettext("%(count)s more thing is left out.", "%(count)s more things are left out.", hidden)
        notes[MAX_NOTES:] = [more % {"count": hidden}]
    if "cells" not in records[0].values:
        notes.append(_("The table has no Cells, so the tribes start with none."))
    if any(is_change(entry.text) for record in records for entry in record.values.values()):
        notes.append(_("Where a value has an arrow, the number after it counts."))
    return TribeTable(table.head.place(), number, drafts, tribes, notes, problems, doubt)


def _tribes_among(table: Found, notes: list[str]) -> list[FoundTribe]:
    records: list[FoundTribe] = []
    for record in table.records:
        if _is_tribe(record, records):
            records.append(record)
        else:
            notes.append(left_out(record.name if record.name.text else record.values["population"]))
        if len(records) > MAX_TRIBES:
            raise too_many_tribes(record.name.place)
    if not records:
        raise Unreadable(at(table.head.place(), _("The table has no tribe with values.")))
    return records


def _is_tribe(record: FoundTribe, earlier: list[FoundTribe]) -> bool:
    texts = [entry.text for entry in record.values.values() if not is_blank(entry.text)]
    # The deer have no tribe, but tables often list them with no values or with a remark.
    if is_no_tribe(record.name.text) or (not any(map(is_figure, texts)) and len(texts) < 2):
        return False
    if not record.name.text and len(earlier) > 1:
        with suppress(Unreadable):
            *parts, total = (
                read_value("population", r.values["population"].text) for r in [*earlier, record]
            )
            return total != sum(parts)
    return True


def _draft(name: str, record: FoundTribe) -> tuple[dict[str, str], list[str]]:
    draft = {"name": name, "cells": "0"}
    troubles = [at(record.name.place, trouble)] if (trouble := name_trouble(name)) else []
    for measure, entry in record.values.items():
        try:
            draft[measure] = str(read_value(measure, entry.text))
        except Unreadable as error:
            draft[measure] = entry.text
            troubles.append(at(f"{entry.place} ({shortened(name)})" if name else entry.place, str(error)))
    return draft, troubles
