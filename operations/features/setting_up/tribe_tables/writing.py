"""Writes the tribe table for a forum or chat, in the active language and in a form that reads back."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from .markup import JOINER
from .roster import TribeFigures
from .words import MEASURES, label

_MARKUP = re.compile(r"[\\`*_~\[\]<>&|]")


def escape_markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def escape_bbcode(text: str) -> str:
    return _shielded(" ".join(text.split()))


def _shielded(text: str) -> str:
    return _MARKUP.sub(rf"\g<0>{JOINER}", text)


def markdown_table(tribes: Iterable[TribeFigures], round_number: int) -> str:
    headings, *rows = ([escape_markdown(text) for text in row] for row in _rows(tribes, round_number))
    rule = ["---", *["---:"] * len(MEASURES)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [headings, rule, *rows])


def bbcode_table(tribes: Iterable[TribeFigures], round_number: int) -> str:
    headings, *rows = ([escape_bbcode(text) for text in row] for row in _rows(tribes, round_number))
    # Headings are bold fields, since many forums that have [td] lack [th].
    rows.insert(0, [f"[b]{heading}[/b]" for heading in headings])
    lines = ("[tr]" + "".join(f"[td]{text}[/td]" for text in row) + "[/tr]" for row in rows)
    return "\n".join(["[table]", *lines, "[/table]"])


def phpbb_table(tribes: Iterable[TribeFigures], round_number: int) -> str:
    """phpBB has no tables, but shows [code] in a fixed-width font."""
    lines = (f"| {' | '.join(map(_shielded, row))} |" for row in _padded(tribes, round_number))
    return "\n".join(["[code]", *lines, "[/code]"])


def aligned_table(tribes: Iterable[TribeFigures], round_number: int) -> str:
    return "\n".join(map("  ".join, _padded(tribes, round_number)))


def _padded(tribes: Iterable[TribeFigures], round_number: int) -> list[list[str]]:
    rows = [[" ".join(text.split()) for text in row] for row in _rows(tribes, round_number)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [[name.ljust(widths[0]), *map(str.rjust, numbers, widths[1:])] for name, *numbers in rows]


def _rows(tribes: Iterable[TribeFigures], round_number: int) -> list[list[str]]:
    headings = [_("Round %(number)s") % {"number": round_number}, *map(label, MEASURES)]
    return [headings, *([t.name, str(t.population), str(t.insurgency), str(t.cells)] for t in tribes)]
