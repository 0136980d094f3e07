"""Turns a post with markup into the lines that may be orders, each with its note."""

import re
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from operations.features.setting_up.tribe_tables.markup import JOINER, plain
from tribes.errors import Refused

from .vocabulary import CROSSES

MAX_TEXT = 500_000
MAX_LINES = 1000
LONGEST_LINE = 40_000

_NOTE = re.compile(r"(?:^|\s)// ?")
_STRIKE = re.compile(r"(~~|[\[<]/?(?:s|strike|del)[\]>])", re.IGNORECASE)
# WhatsApp and Slack strike out with one tilde on each side.
_TILDES = re.compile(rf"(?<![\w~])~(?![\s~{JOINER}])[^~\n]+(?<=\S)~(?![\w~{JOINER}])")
# Struck-out text leaves this mark, so that a note beside it can be dropped too.
_GAP = " \0 "
_WAS_STRUCK = re.compile("[\0\u0335\u0336]|line-through")
_CROSSED = re.compile(rf"^[{CROSSES}]|[{CROSSES}][\ufe0f |.]{{0,5}}$")
# A line with one of these may hold a second order, which the cross does not cancel.
_TWO_VERDICTS = re.compile("[;✅✔✓☑]|:[^:]*:")
_COLUMN = re.compile(r"[\[<]t[dh][\]>]", re.IGNORECASE)
_NOTE_HEADING = re.compile(r"notes?|comments?|remarks?|notiz(?:en)?|(?:an|be)merkung(?:en)?", re.IGNORECASE)
_ITEM = re.compile(r"(\[\*\]|[\[<](?:li|tr)[\]>]|<br ?/?>|\[/?quote(?:[= ][^\]]{0,200})?\])", re.IGNORECASE)
_BLOCKS = "list|ul|ol|li|table|thead|tbody|tr|td|th"
_LIST = re.compile(
    rf"\[/?(?:{_BLOCKS}|\*)(?:=[^\]]{{0,20}})?\]|</?(?:{_BLOCKS})>|```\w{{0,20}}", re.IGNORECASE
)
_TAG = re.compile(r"[\[<](?:/[\w*]{1,10}|[biu])[\]>]", re.IGNORECASE)
_LIST_MARKS = re.compile(
    r"^(?:\s|#\d{1,3}\b|\| ?\d{1,3} ?\||\[[ xX]\]"
    r"|\(?(?:\d{1,3} ?[.):–-]|[a-z][.)])(?=\s|[^\W\d]{2})|[>*•·◦‣–—+#-])+"
)


@dataclass
class Written:
    """This is one line of a post, without its markup."""

    number: int
    # The text is empty for a note that belongs to no line, and for a line that is struck out.
    text: str
    quoted: bool
    # The depth is 0 outside a list, and grows with a list item's indent.
    depth: int = 0
    after_gap: bool = False
    struck: bool = False
    note: list[str] = field(default_factory=list)


def bare(line: str) -> str:
    return _LIST_MARKS.sub("", plain(line, LONGEST_LINE)).replace(" / ", ", ")


def shielded(note: str) -> str:
    """Escape a note, so that nothing in it is read back as markup."""
    return re.sub(r"[\[<~]", rf"\g<0>{JOINER}", note)


def _without_the_struck(text: str) -> str:
    """Remove struck-out text but keep its line breaks, so that the lines keep their numbers."""
    kept: list[str] = []
    struck_from = None
    for place, part in enumerate(_STRIKE.split(text)):
        if place % 2:
            opens = struck_from is None if part == "~~" else "/" not in part
            struck_from = len(kept) if opens else None
        else:
            kept.append(part if struck_from is None else _GAP + f"\n{_GAP}" * part.count("\n"))
    if struck_from is not None:
        words = _("Line %(number)s strikes something out, and never says where that ends.")
        raise Refused("open-strike", words, number="".join(kept[:struck_from]).count("\n") + 1)
    return _TILDES.sub(_GAP, "".join(kept))


def order_lines(text: str) -> list[Written]:
    if len(text) > MAX_TEXT:
        raise Refused("too-long", _("A plan can have up to %(limit)s characters."), limit=MAX_TEXT)
    found: list[Written] = []
    quotes, gap = 0, False
    note_column = None
    lines = _without_the_struck(re.sub(r"\r\n?", "\n", text.replace("\0", ""))).split("\n")
    for number, line in enumerate(lines, 1):
        gap = gap or not line.strip()
        for place, item in enumerate(_ITEM.split(line)):
            if place % 2:
                quotes += item.lower().startswith("[quote") - item.lower().startswith("[/quote")
                continue
            before, *note = _NOTE.split(item, 1)
            if len(before) > LONGEST_LINE or len(found) > MAX_LINES:
                raise too_long()
            columns = re.split(r"[|\t]", _COLUMN.sub("|", before))
            if len(columns) < 3:
                note_column = note_column if not before.strip() else None
            elif (headed := _note_column(columns)) is not None:
                note_column = headed
            elif note_column is not None and note_column < len(columns):
                aside = columns.pop(note_column).strip()
                before, note = "|".join(columns), [aside] * bool(aside.strip("-–: ")) + note
            order = bare(_LIST.sub(" ", _COLUMN.sub("|", before.replace("\0", ""))))
            if _CROSSED.search(order) and not _TWO_VERDICTS.search(order):
                found.append(Written(number, "", False, struck=True))
            elif order:
                listed = place > 0 or bool(_LIST_MARKS.match(before.strip()))
                depth = listed * (1 + len(line) - len(line.lstrip()))
                found.append(Written(number, order, quotes > 0 or line.lstrip().startswith(">"), depth, gap))
                gap = False
            elif _WAS_STRUCK.search(before) and not (found and found[-1].struck):
                found.append(Written(number, "", False, struck=True))
            elif note and not found:
                found.append(Written(number, "", False))
            for words in note:
                unmarked = _TAG.sub("", words.replace(_GAP, " ").replace("\0", ""))
                found[-1].note.append(re.sub(rf"(?<=[\[<~]){JOINER}", "", unmarked))
    return found


def _note_column(columns: list[str]) -> int | None:
    headings = (column.partition("[/")[0].partition("</")[0].strip("* ") for column in columns)
    return next((place for place, heading in enumerate(headings) if _NOTE_HEADING.fullmatch(heading)), None)


def too_long() -> Refused:
    words = _("A plan can have up to %(lines)s lines, each of up to %(limit)s characters.")
    return Refused("too-long", words, lines=MAX_LINES, limit=LONGEST_LINE)
