"""A chart for templates/history/chart.html. Figures are plain data, so the server never loads Plotly."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString

from insurgency.rules import Habitat, Rules
from insurgency.rules.ruleset import MAX_INSURGENCY
from tribes.names import local

# A figure has Plotly's `data` and `layout`. static/js/charts.js reads two more keys. `links` is {x: [address,
# words]}, and says where a point leads. `panels` is [{title, data}] in place of `data`, and draws small
# multiples with the layout's axes and shapes.
Figure = dict[str, Any]

# These lengths of dash and gap mean the same to Plotly and to the key's SVG.
DASHES = ("", "8,4", "2,3", "10,3,2,3", "14,4", "5,5", "10,3,2,3,2,3", "2,2,2,7")


def label(text: str) -> str:
    """Escape a label, in which Plotly would read tags, entities, `%{…}` templates and `$…$` as TeX."""
    return escape(text, quote=False).replace("%", "&#37;").replace("$", "&#36;")


def theme(name: str, opacity: float = 1) -> str:
    """Name a colour of static/css/tokens.css, for any key of a figure that ends in `color`."""
    return f"var(--{name})/{opacity:.3g}"


class TribeStyle(NamedTuple):
    habitat: Habitat
    dash: str

    def trace(self, **more: Any) -> dict[str, Any]:
        habitat = self.habitat
        dash = ",".join(f"{length}px" for length in self.dash.split(",")) if self.dash else "solid"
        edge = {"color": theme("ink"), "width": 0.75}
        return {
            "type": "scatter",
            "mode": "lines+markers",
            "name": label(local(habitat.name)),
            "legendgroup": habitat.key,
            "line": {"color": habitat.colour, "dash": dash, "width": 2},
            "marker": {"color": habitat.colour, "size": 6, "line": edge},
            **more,
        }


def tribe_styles(rules: Rules) -> dict[str, TribeStyle]:
    return {h.key: TribeStyle(h, DASHES[place % len(DASHES)]) for place, h in enumerate(rules.habitats)}


class Strip(NamedTuple):
    """A strip is a band as a chart shades it. `depth` is the opacity of the shade."""

    name: str
    bottom: float
    top: float
    depth: float


def strips(rules: Rules) -> list[Strip]:
    bands = sorted(rules.bands, key=lambda band: band.lowest)
    tops = [band.lowest - 0.5 for band in bands[1:]] + [MAX_INSURGENCY]
    return [
        Strip(local(band.name), max(0, band.lowest - 0.5), top, 0.02 + 0.22 * place / len(bands))
        for place, (band, top) in enumerate(zip(bands, tops, strict=True))
    ]


def band_shapes(rules: Rules, left: float, right: float, named: bool) -> list[dict[str, Any]]:
    """Draw the moods as shaded bands. `left` and `right` are shares of the chart's width."""
    font = {"size": 11, "color": theme("muted")}
    return [
        {
            "type": "rect",
            "layer": "below",
            "xref": "x domain",
            "yref": "y",
            "x0": left,
            "x1": right,
            "y0": strip.bottom,
            "y1": strip.top,
            "line": {"width": 0},
            "fillcolor": theme("resistance", strip.depth),
        }
        | ({"label": {"text": label(strip.name), "textposition": "top left", "font": font}} if named else {})
        for strip in strips(rules)
    ]


class TableRow(NamedTuple):
    heading: str
    cells: Sequence[object]
    url: str = ""

    @property
    def html(self) -> SafeString:
        # The row is built here, since a template's loop over the cells would cost more than the whole page.
        heading = format_html('<a href="{}">{}</a>', self.url, self.heading) if self.url else self.heading
        cells = "".join(f"<td>{escape(str(cell))}</td>" for cell in self.cells)
        return format_html('<tr><th scope="row">{}</th>{}</tr>', heading, SafeString(cells))


@dataclass(frozen=True)
class Chart:
    # The slug is the id of the chart's section, and the name of its PNG.
    slug: str
    title: str
    figure: Figure
    # The columns and rows give the same data as a table. The first column holds the rows' headings.
    columns: Sequence[str]
    rows: Sequence[TableRow]
    lede: str = ""
    # The key has a button for each tribe's traces. It replaces Plotly's legend, except in the PNG.
    key: Sequence[TribeStyle] = ()
    secret: bool = False
    short: bool = False

    @property
    def json(self) -> str:
        return json.dumps(self.figure, separators=(",", ":"), ensure_ascii=False)

    @property
    def marks(self) -> set[str]:
        """Collect the kinds of mark that need explaining, which traces name as their `meta`."""
        parts = self.figure.get("panels", [self.figure])
        return {
            trace["meta"] for part in parts for trace in part["data"] if isinstance(trace.get("meta"), str)
        }
