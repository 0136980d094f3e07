"""Lines of text split into fields, once for each separator that they might use."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from tribes.habitats import default_habitat

from .grid import MAX_FIELDS, Grid, GridRow, grid_of, too_many_fields
from .markup import plain, shelter
from .values import is_figure
from .words import tribe_name

MAX_LINES = 25_000
LINES_IN_QUOTES = 20

_DECLARED = re.compile(r'"?sep=([^\w\s"])"?\s*', re.IGNORECASE)
_WRAPPER = re.compile(r"\A(?:> ?){1,5}|(?<!\\)\[/?(?:code|quote|pre|spoiler)(?:=[^\[\]]{0,200})?\]", re.I)
_RULE = re.compile(r"[\s|:+=\u2500-\u257f-]*")
_PIPES = str.maketrans(dict.fromkeys("│┃║｜¦", "|"))
_WIDE_GAP = re.compile(r"\s{2,}|\t")
_WORD = re.compile(r"(?:round|runde) \d+|\S+(?: (?:tribe|stamm)\b)?", re.IGNORECASE)


def lines_of(text: str) -> list[str]:
    if text.count("\n") > MAX_LINES:
        raise too_many_fields()
    return [_WRAPPER.sub("", line) for line in text.split("\n")]


def separated_grids(lines: list[str]) -> Iterator[Grid]:
    text = "".join(lines)
    if "|" in text.translate(_PIPES):
        yield grid_of(_piped(lines))
    declared = _DECLARED.fullmatch(lines[0])
    for separator in dict.fromkeys("\t;," + (declared[1] if declared else "")):
        if separator in text and separator != "|":
            yield grid_of(_separated(lines, separator))


def aligned_grid(lines: list[str]) -> Grid:
    return grid_of(_row(number, _WIDE_GAP.split(line.strip())) for number, line in _unruled(lines))


def spaced_grid(lines: list[str]) -> Grid:
    """Split columns at single spaces, as text from a PDF has them. A name must then be one word."""
    return grid_of(_row(number, _WORD.findall(plain(line))) for number, line in _unruled(lines))


def _row(line: int, fields: list[str]) -> GridRow:
    if len(fields) > MAX_FIELDS:
        raise too_many_fields()
    return GridRow(line, [field and plain(field) for field in fields])


def _unruled(lines: list[str]) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines, 1):
        if not (line.strip() and _RULE.fullmatch(line)):
            yield number, line


def _piped(lines: list[str]) -> Iterator[GridRow]:
    # Box-drawing lines separate fields only in a line with no pipes. Elsewhere they are part of a name.
    lines = [shelter(line if "|" in line else line.translate(_PIPES)).strip() for line in lines]
    framed = 2 * sum(line.endswith("|") for line in lines) > sum("|" in line for line in lines)
    pipes = Counter(line.count("|") for line in lines if line.endswith("|"))
    for number, line in _unruled(lines):
        inside, _pipe, after = line.rpartition("|")
        # Words after the closing pipe are prose that has lost its line break.
        if framed and pipes[line.count("|")] > 1 and not _is_field(plain(after)):
            line = inside
        elif framed or line.startswith("|"):
            line = line.removesuffix("|")
        line = line.removeprefix("|")
        yield _row(number, _quoted([line], "|")[0] if line.startswith('"') else line.split("|"))


def _is_field(text: str) -> bool:
    return is_figure(text) or tribe_name(text) != text or default_habitat(text) is not None


def _separated(lines: list[str], separator: str) -> Iterator[GridRow]:
    done = 0
    while done < len(lines):
        if '"' in lines[done]:
            fields, used = _quoted(lines[done : done + LINES_IN_QUOTES], separator)
        else:
            fields, used = lines[done].split(separator), 1
        yield _row(done + 1, fields)
        done += used


def _quoted(lines: list[str], separator: str) -> tuple[list[str], int]:
    """Return the first record and its number of lines. A stray quotation mark swallows no further line."""
    for some, strict in ((lines, True), (lines[:1], False)):
        ended = (f"{line}\n" for line in some)
        reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=strict)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            continue
    return lines[0].split(separator), 1
