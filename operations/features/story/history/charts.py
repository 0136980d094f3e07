"""A chart for templates/history/chart.html. Figures are plain data, so the server never loads Plotly."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from textwrap import shorten, wrap
from typing import Any, NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from insurgency.rules import Habitat, Rules
from insurgency.rules.ruleset import MAX_INSURGENCY
from tribes.names import local

from .stretch import Point

# A figure has Plotly's `data` and `layout`. static/js/charts.js reads two more keys. `links` is {x: [address,
# words]}, and says where a point leads. `panels` is [{title, data}] in place of `data`, and draws small
# multiples with the layout's axes and shapes.
Figure = dict[str, Any]
Trace = dict[str, Any]
# A column of a chart's table is its title, and a value for each round.
Column = tuple[str, Sequence[object]]

MOST_LINES = 8
LINE_LETTERS = 36

# These lengths of dash and gap mean the same to Plotly and to the key's SVG.
DASHES = ("", "8,4", "2,3", "10,3,2,3", "14,4", "5,5", "10,3,2,3,2,3", "2,2,2,7")


def label(text: str) -> str:
    """Escape a label, in which Plotly would read tags, entities, `%{…}` templates and `$…$` as TeX."""
    return escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def theme(name: str, opacity: float = 1) -> str:
    """Name a colour of static/css/tokens.css, for any key of a figure that ends in `color`."""
    return f"var(--{name})/{opacity:.3g}"


def tooltip(heading: str, lines: Sequence[str]) -> str:
    """Wrap and shorten a tooltip for a phone, since Plotly wraps nothing itself."""
    if (more := len(lines) - MOST_LINES) > 1:
        lines = [
            *lines[:MOST_LINES],
            ngettext("and %(count)s more", "and %(count)s more", more) % {"count": more},
        ]
    body = (
        part
        for line in lines
        for part in (
            wrap(shorten(line, 140, placeholder="…"), LINE_LETTERS) if len(line) > LINE_LETTERS else [line]
        )
    )
    return "<br>".join([f"<b>{label(heading)}</b>", *map(label, body)])


def scatter(mode: str, x: list[int], y: list[Any], tooltips: list[str] | None = None, **look: Any) -> Trace:
    hover = {"hoverinfo": "skip"} if tooltips is None else {"hoverinfo": "text", "hovertext": tooltips}
    return {"type": "scatter", "mode": mode, "x": x, "y": y, **hover, **look}


class TribeStyle(NamedTuple):
    habitat: Habitat
    dash: str


def tribe_styles(rules: Rules, points: Sequence[Point]) -> list[TribeStyle]:
    """List the styles of the tribes that are in play at any of these points."""
    styles = (TribeStyle(each, DASHES[place % len(DASHES)]) for place, each in enumerate(rules.habitats))
    return [style for style in styles if any(style.habitat.key in point.tribes for point in points)]


class MoodArea(NamedTuple):
    """A chart shades each mood from round `start` to round `end`. `depth` is the opacity of the shade."""

    name: str
    start: float
    end: float
    bottom: float
    top: float
    depth: float


def mood_areas(points: Sequence[Point], left: float, right: float) -> Iterator[MoodArea]:
    """Put behind each round the moods that were in force in it. The chart runs from `left` to `right`."""
    turns = [(old, new) for old, new in pairwise(points) if old.names.rules.bands != new.names.rules.bands]
    cuts = [left, *((old.round + new.round) / 2 for old, new in turns), right]
    for point, (start, end) in zip([points[0], *(new for _old, new in turns)], pairwise(cuts), strict=True):
        bands = sorted(point.names.rules.bands, key=lambda band: band.lowest)
        tops = [band.lowest - 0.5 for band in bands[1:]] + [MAX_INSURGENCY]
        for place, (band, top) in enumerate(zip(bands, tops, strict=True)):
            depth = 0.02 + 0.22 * place / len(bands)
            yield MoodArea(local(band.name), start, end, max(0, band.lowest - 0.5), top, depth)


def loss_marks(points: Sequence[Point], tribe: str) -> list[tuple[int, int]]:
    """List the rounds in which the tribe lost a cell, each with its Insurgency then."""
    return [(p.round, p.tribes[tribe].insurgency) for p in points if tribe in p.tribes and p.losses(tribe)]


def most_cells(points: Sequence[Point], styles: Sequence[TribeStyle]) -> int:
    """Return the most cells that one of these tribes ever has or can support."""
    values = (point.tribes.get(style.habitat.key) for point in points for style in styles)
    return max((max(tribe.cells, tribe.limit) for tribe in values if tribe), default=1)


@dataclass(frozen=True)
class Chart:
    # The slug is the id of the chart's section, and the name of its PNG.
    slug: str
    title: str
    figure: Figure
    # A table gives the same data. Each of its rounds is a title and an address, which may be blank.
    rounds: Sequence[tuple[str, str]]
    columns: Sequence[Column]
    lede: str = ""
    # The key has a button for each tribe's traces. It replaces Plotly's legend, except in the PNG.
    key: Sequence[TribeStyle] = ()
    secret: bool = False
    short: bool = False

    @property
    def json(self) -> str:
        return json.dumps(self.figure, separators=(",", ":"), ensure_ascii=False)

    @property
    def rows(self) -> Iterator[SafeString]:
        """The rows are built here, since a template's loop over the cells would cost more than the page."""
        for place, (title, url) in enumerate(self.rounds):
            heading = format_html('<a href="{}">{}</a>', url, title) if url else title
            values = ("–" if column[place] is None else column[place] for _title, column in self.columns)
            cells = "".join(f"<td>{escape(str(value))}</td>" for value in values)
            yield format_html('<tr><th scope="row">{}</th>{}</tr>', heading, SafeString(cells))

    @property
    def marks(self) -> set[str]:
        """Collect the kinds of mark that need explaining, which traces name as their `meta`."""
        parts = self.figure.get("panels", [self.figure])
        return {
            trace["meta"] for part in parts for trace in part["data"] if isinstance(trace.get("meta"), str)
        }
