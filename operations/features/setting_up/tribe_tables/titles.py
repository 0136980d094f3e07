"""A table that names no round itself takes its round from the text above it."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from .grid import GridRow, at, shortened
from .words import is_round_title, round_in

# This many lines of story may stand between a title and its table.
TITLE_REACH = 200
# A sentence within this many lines of a table can stand in for its title.
SENTENCE_REACH = 3


class TitleRound(NamedTuple):
    round: int | None
    # The doubt tells the GM why the round should be checked.
    doubt: str = ""


def round_above(above: list[GridRow]) -> TitleRound:
    """The nearest title decides, since the story below it may well speak of other rounds."""
    lines = [(row, " ".join(filter(None, row.fields))) for row in reversed(above[-TITLE_REACH:])]
    near = {number: (row, text) for row, text in lines[:SENTENCE_REACH] if (number := round_in(text))}
    for distance, (title, text) in enumerate(lines):
        if not is_round_title(text):
            continue
        number = round_in(text)
        for _row, sentence in lines[: min(distance, SENTENCE_REACH)]:
            if round_in(sentence) not in (None, number):
                cause = _("The title gives round %(number)s, though the text below it names round %(other)s.")
                return TitleRound(
                    number, at(title.place(), cause % {"number": number, "other": round_in(sentence)})
                )
        return TitleRound(number)
    if len(near) != 1:
        return TitleRound(None)
    ((number, (row, text)),) = near.items()
    cause = _("The table has no title, so round %(number)s is taken from “%(text)s”.")
    return TitleRound(number, at(row.place(), cause % {"number": number, "text": shortened(text)}))
