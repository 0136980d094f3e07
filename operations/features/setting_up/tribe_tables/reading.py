"""This module finds the tables in a pasted text or a file, and picks the one that a campaign starts from."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from msgspec import Struct

from insurgency.text import decode

from .finding import Sighting, find_in_text, find_in_workbook
from .grid import MAX_BYTES, Unreadable
from .judging import MAX_NOTES, TribeTable, judge
from .roster import TribeFigures, identity
from .thread import doubts, last_of, without_quotes
from .workbook import is_workbook


class LastTable(Struct, frozen=True):
    """A campaign starts from the last table of a thread. The notes are about the whole thread."""

    drafts: list[dict[str, str]]
    tribes: list[TribeFigures]
    round: int | None
    notes: list[str]
    problems: list[str]
    # The tables of earlier rounds are listed oldest first.
    earlier: list[TribeTable]


def read_file(data: bytes) -> LastTable:
    return beyond_doubt(tables_in_file(data))


def tables_in_file(data: bytes) -> list[TribeTable]:
    """Raise `Unreadable` if no table can be read. A caller need fetch only one byte over `MAX_BYTES`."""
    _check_size(data)
    if is_workbook(data):
        return _judge_all(find_in_workbook(data))
    if (text := decode(data)) is None:
        raise Unreadable(
            _("This is neither text nor an xlsx workbook. Save it as xlsx or CSV, without a password.")
        )
    return _judge_all(_find(text))


def tables_in_text(text: str) -> list[TribeTable]:
    _check_size(text.encode())
    return _judge_all(_find(text))


def _check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise Unreadable(_("This is larger than the limit of 1 MB. Bring only the table."))


def _find(text: str) -> list[Sighting]:
    if not text.strip():
        raise Unreadable(_("There is nothing to read: it is empty."))
    return find_in_text(text)


def _judge_all(sightings: list[Sighting]) -> list[TribeTable]:
    tables = without_quotes([judge(each) for each in sightings], in_part=sightings[0].head.sheet is None)
    if last_of(tables) is None:
        raise Unreadable(next(problem for table in tables for problem in table.problems))
    return tables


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
    return LastTable(last.drafts, last.tribes, last.round, notes + last.notes, last.problems, earlier)
