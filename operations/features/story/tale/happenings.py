"""What the log keeps of tales: the printing in use, and the words that people put in."""

from typing import Annotated, ClassVar

from django.utils.translation import gettext_lazy
from msgspec import Meta

from insurgency.rules.ruleset import Frozen
from operations.events.happening import Happening, Lasting
from tribes.viewers import Audience

MAX_LINE = 600
MAX_TITLE = 80
MAX_EPITAPH = 200

Number = Annotated[int, Meta(ge=1)]
Line = Annotated[str, Meta(max_length=MAX_LINE)]


class Wording(Frozen, frozen=True):
    """A wording is the GM's choice for one passage: their own `text`, or the `take`-th other line."""

    text: Line = ""
    take: Annotated[int, Meta(ge=0)] = 0


class PrintingTakenUp(Lasting, frozen=True):
    """Rounds from `round` on draw on this printing of the lines. Without such an event, it is the first."""

    round: Number
    printing: Number
    sentence: ClassVar = gettext_lazy("From round %(round)s on, the tales have new lines to draw on.")


class PassageReworded(Happening, frozen=True):
    """Only the GM reads this event, since it tells of a result that is not out yet."""

    audience: ClassVar = Audience.GM
    sentence: ClassVar = gettext_lazy("A line of the coming tale is changed.")
    key: Annotated[str, Meta(max_length=200)]
    wording: Wording


class TaleReworded(Happening, frozen=True):
    """The GM's final wordings, by passage, go out with the report."""

    round: Number
    wordings: dict[str, Wording]
    sentence: ClassVar = gettext_lazy("The tale of round %(round)s goes out in the GM's wording.")


class CellSpoke(Lasting, frozen=True):
    """A leader wrote words for one cell in one round. They replace earlier ones, and outlast an undo."""

    people: ClassVar = ("author",)
    round: Number
    cell: str
    # The deed is what the cell did and how that went. If an undo changes it, the words are left out.
    deed: str
    author: str
    line: Line = ""
    epitaph: Annotated[str, Meta(max_length=MAX_EPITAPH)] = ""
    with_note: bool = False
    sentence: ClassVar = gettext_lazy(
        "%(author)s chooses the words for %(cell)s in the tale of round %(round)s."
    )
