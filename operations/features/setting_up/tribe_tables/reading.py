"""This module finds the tables in a pasted text or a file, and picks the one that a campaign starts from."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from msgspec.structs import asdict, replace

from insurgency.text import decode

from .finding import find_in_text, find_in_workbook
from .found import Found
from .grid import MAX_BYTES, Unreadable
from .judging import MAX_NOTES, TribeTable, judge
from .roster import identity
from .thread import doubts, last_of, without_quotes
from .workbook import is_workbook


class LastTable(TribeTable, frozen=True):
    """A campaign starts from the last table of a thread. The notes are about the whole thread."""

    # The tables of earlier rounds are listed oldest first.
    earlier: list[TribeTable] = []


def tables_in(source: str | bytes) -> list[TribeTable]:
    """Raise `Unreadable` if no table can be read. A caller need fetch only one byte over `MAX_BYTES`."""
    if len(source.encode() if isinstance(source, str) else source) > MAX_BYTES:
        raise Unreadable(_("This is larger than the limit of 1 MB. Bring only the table."))
    found = _find(source)
    tables = without_quotes([judge(each) for each in found], in_part=not any(f.head.sheet for f in found))
    if last_of(tables) is not None:
        return tables
    no_table = _(
        "No tribe table was found. It needs the headings Population and Insurgency "
        "(or Bevölkerung and Aufruhr), the tribes' names, and a number for each."
    )
    # A table that only lacks a heading has no problems listed, so it is reported last.
    causes = [problem for table in tables for problem in table.problems]
    causes += [str(each.trouble) for each in found if each.trouble]
    raise Unreadable(causes[0] if causes else no_table)


def _find(source: str | bytes) -> list[Found]:
    if isinstance(source, bytes) and is_workbook(source):
        return find_in_workbook(source)
    if (text := source if isinstance(source, str) else decode(source)) is None:
        raise Unreadable(
            _("This is neither text nor an xlsx workbook. Save it as xlsx or CSV, without a password.")
        )
    if not text.strip():
        raise Unreadable(_("There is nothing to read: it is empty."))
    return find_in_text(text)


def beyond_doubt(tables: list[TribeTable]) -> LastTable:
    """Raise `Unreadable` at any doubt, for callers that cannot ask the user."""
    if unsettled := list(dict.fromkeys(words for _index, words in doubts(tables))):
        raise Unreadable(" ".join(unsettled[:MAX_NOTES]))
    reading = reading_from(tables)
    reading.notes.extend(table.remark for table in tables if table.remark)
    return reading


def reading_from(tables: Sequence[TribeTable]) -> LastTable:
    last = tables[last_of(tables) or 0]
    earlier = [each for each in tables if not each.dropped and 0 < (each.round or 0) < (last.round or 0)]
    earlier.sort(key=lambda table: table.round or 0)
    notes = []
    if earlier:
        note = _("The last table is of round %(number)s. Earlier rounds, for the charts: %(rounds)s.")
        notes.append(note % {"number": last.round, "rounds": ", ".join(str(each.round) for each in earlier)})
    present = {identity(draft.get("name", "")) for draft in last.drafts}
    gone = {row.name: None for each in earlier for row in each.tribes if identity(row.name) not in present}
    if gone:
        notes.append(
            _("Left out, since the last table lacks them: %(tribes)s.") % {"tribes": ", ".join(gone)}
        )
    return LastTable(**asdict(replace(last, notes=notes + last.notes)), earlier=earlier)
