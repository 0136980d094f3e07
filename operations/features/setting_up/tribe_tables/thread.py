"""A forum thread has several tables. This module finds the quotes, the last table and what is in doubt."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from msgspec.structs import replace

from .grid import at
from .judging import TribeTable

MAX_ROUNDS = 200


def without_quotes(tables: Sequence[TribeTable], in_part: bool) -> list[TribeTable]:
    """Drop each table that repeats another with no round of its own. `in_part` drops partial quotes too."""
    figures = [{tuple(sorted(draft.items())) for draft in table.drafts} for table in tables]
    marked, originals = list(tables), list[int]()
    # Whole tables go before their parts, and those that name a round before those that name none.
    for index in sorted(range(len(tables)), key=lambda i: (-len(figures[i]), tables[i].round is None)):
        table = tables[index]
        for original in originals if table.drafts else ():
            own, other = figures[index], figures[original]
            if (own <= other if in_part else own == other) and table.round in (None, tables[original].round):
                cause = _("This table repeats the one at %(place)s, and is left out.")
                remark = at(table.place, cause % {"place": tables[original].place})
                marked[index] = replace(table, remark=remark, dropped=True)
                break
        else:
            originals.append(index)
    return marked


def last_of(tables: Sequence[TribeTable]) -> int | None:
    kept = [index for index, table in enumerate(tables) if table.drafts and not table.dropped]
    return max(kept, key=lambda index: (tables[index].round or 0, index), default=None)


def doubts(tables: Sequence[TribeTable]) -> Iterator[tuple[int, str]]:
    """Yield each doubt that must be settled before a campaign can start, with its table's index."""
    kept = {index: table for index, table in enumerate(tables) if not table.dropped}
    last = last_of(tables)
    firsts: dict[int, TribeTable] = {}
    for index, table in kept.items():
        # Only the last table can be corrected in the form.
        if table.problems and index != last:
            yield index, " ".join(table.problems[:3])
        elif table.round is None and len(kept) > 1:
            one, two = sorted([index, next(other for other in kept if other != index)])
            words = _(
                "There are two tribe tables, at %(first)s and at %(second)s. Keep one, or name their rounds."
            )
            yield index, words % {"first": tables[one].place, "second": tables[two].place}
        elif table.round and (first := firsts.setdefault(table.round, table)) is not table:
            words = _(
                "Round %(number)s has two tables that differ, at %(first)s and at %(second)s. Keep one."
            )
            yield index, words % {"number": table.round, "first": first.place, "second": table.place}
    if last is not None and len(kept) > MAX_ROUNDS:
        yield last, _("There are tables of more than %(limit)s rounds.") % {"limit": MAX_ROUNDS}
