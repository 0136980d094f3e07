"""Reads lines under a heading such as "Rabbit:", and lines with several orders between semicolons."""

import re
from contextlib import suppress
from dataclasses import dataclass

from django.utils.translation import gettext as _

from operations.models.orders import WrittenOrder
from tribes.errors import Refused

from .lines import Mention, parts_of, read_line
from .posts import MAX_LINES, Written, too_long
from .vocabulary import IDLE, Vocabulary

LONGEST_HEADING = 200

_TITLE = re.compile(
    r"(?:(?:our|my|the|of|for|this|here|are|is|orders?|plans?|round|resistance|watchers|cells?|operations?|"
    r"habitats?|target|where|who|what|notes?|comments?|remarks?|odds|chance|success|risk|hi|hello|hey|all|"
    r"everyone|thanks|cheers|unsere?|meine?|für|die|der|des|diese|hier|sind|ist|befehle?|runde|widerstands?|"
    r"wärter|zellen?|operationen|gehege|ziel|wer|was|wo|notiz(?:en)?|(?:an|be)merkung(?:en)?|erfolg|risiko|"
    r"hallo|zusammen|danke|[0-9]+)\b|[\W_])*",
    re.IGNORECASE,
)


def is_title(line: str) -> bool:
    """Say whether the line is a title, a greeting, or a table's heading or rule, and so no order."""
    return len(line) <= LONGEST_HEADING and bool(_TITLE.fullmatch(line))


@dataclass
class Heading:
    """A heading is a line with one name, which applies to the orders below it."""

    written: Written
    name: Mention
    first_below: Written | None = None

    def reaches(self, written: Written) -> bool:
        """A heading reaches to the next empty line, or to the end of the list that follows it."""
        first = self.first_below
        return first is None or not (written.after_gap or written.depth < first.depth)


def heading_in(vocabulary: Vocabulary, written: Written) -> Heading | None:
    if len(written.text) <= LONGEST_HEADING:
        with suppress(Refused):
            parts = parts_of(vocabulary, written.text)
            if len(parts) == 1 and IDLE not in parts[0].meanings and not is_title(written.text):
                return Heading(written, parts[0])
    return None


def read_orders(vocabulary: Vocabulary, line: str, heading: Heading | None) -> list[WrittenOrder]:
    """Semicolons separate orders, or else the names within one order, as in "Moss; Sabotage; Ape"."""
    pieces = [piece for piece in line.split(";") if piece.strip()]
    if len(pieces) > MAX_LINES:
        raise too_long()
    orders: list[WrittenOrder] = []
    try:
        orders.extend(_under(heading, vocabulary, piece) for piece in pieces or [line])
    except Refused as trouble:
        if len(pieces) < 2:
            raise
        try:
            return [_under(heading, vocabulary, line)]
        except Refused as whole:
            raise (trouble if orders else whole) from None
    return orders


def _under(heading: Heading | None, vocabulary: Vocabulary, line: str) -> WrittenOrder:
    if heading is None:
        return read_line(vocabulary, line)
    name = heading.written.text
    order = read_line(vocabulary, f"{name}, {line}")
    of_a_cell = {meaning.key for meaning in heading.name.meanings if meaning.kind == "cell"}
    if len(order.cells) > 1 and of_a_cell.intersection(order.cells):
        words = _("It is unclear whether “%(word)s” takes part. Join the cells of one order with +.")
        raise Refused("ambiguous", words, word=heading.name.typed)
    return order
