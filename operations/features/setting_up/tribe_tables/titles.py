"""A table that names no round itself takes its round from the text above it."""

from django.utils.translation import gettext as _

from .grid import GridRow, at, shortened
from .words import is_round_title, round_in

# This many lines of story may stand between a title and its table.
TITLE_REACH = 200
# A sentence within this many lines of a table can stand in for its title.
SENTENCE_REACH = 3


def round_above(above: list[GridRow]) -> tuple[int | None, str]:
    """Return the round and, if there is a doubt, why the GM should check it.

    The nearest title decides, since the story below it may well speak of other rounds.
    """
    lines = [(row, " ".join(filter(None, row.fields))) for row in reversed(above[-TITLE_REACH:])]
    near = {number: (row, text) for row, text in lines[:SENTENCE_REACH] if (number := round_in(text))}
    for distance, (title, text) in enumerate(lines):
        if not is_round_title(text):
            continue
        number = round_in(text)
        for _row, sentence in lines[: min(distance, SENTENCE_REACH)]:
            if (other := round_in(sentence)) not in (None, number):
                cause = _("The title gives round %(number)s, though the text below it names round %(other)s.")
                return number, at(title.place(), cause % {"number": number, "other": other})
        return number, ""
    if len(near) != 1:
        return None, ""
    ((number, (row, text)),) = near.items()
    cause = _("The table has no title, so round %(number)s is taken from “%(text)s”.")
    return number, at(row.place(), cause % {"number": number, "text": shortened(text)})
