from collections.abc import Iterable, Sequence
from itertools import pairwise
from textwrap import shorten, wrap
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from insurgency.rules.ruleset import MAX_INSURGENCY
from operations.state import policy
from operations.state.scene import Scene
from tribes.figures import signed
from tribes.names import local
from tribes.valley.picture import head_image

from .chapters import Cause
from .charts import Chart, Figure, TableRow, TribeStyle, band_shapes, label, theme, tribe_styles
from .stretch import Point, Stretch, TribeValue

Trace = dict[str, Any]

MOST_LINES = 8
LINE_LETTERS = 36
# The bands' names need this share of a chart's width.
ROOM_FOR_NAMES = 0.3
INSURGENCY_AXIS = {"range": [-4, MAX_INSURGENCY + 4], "showgrid": False, "dtick": 20}
FROM_ZERO = {"rangemode": "tozero"}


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


def _edges(points: Sequence[Point]) -> tuple[float, float]:
    span = max(1, points[-1].round - points[0].round)
    return points[0].round - 0.04 * span, points[0].round + 1.04 * span


def bands_behind(points: Sequence[Point], named: bool = True) -> list[dict[str, Any]]:
    """Draw behind each round the bands that were in force in it."""
    left, right = _edges(points)
    turns = [(old, new) for old, new in pairwise(points) if old.rules.bands != new.rules.bands]
    cuts = [0, *(((old.round + new.round) / 2 - left) / (right - left) for old, new in turns), 1]
    return [
        shape
        for point, (start, end) in zip(
            [points[0], *(new for _old, new in turns)], pairwise(cuts), strict=True
        )
        for shape in band_shapes(point.rules, start, end, named and end - start >= ROOM_FOR_NAMES)
    ]


def framed(points: Sequence[Point], layout: dict[str, Any], **content: Any) -> Figure:
    """Make a figure with the rounds as its x axis, whose points link to their rounds."""
    first, last = points[0].round, points[-1].round
    span, words = max(1, last - first), _("Open round %(number)s")
    title = _("After round") if points[-1].last.closed else _("Round (%(number)s is still being played)")
    frame = {
        "xaxis": {"title": {"text": label(title % {"number": last})}, "showgrid": False, "tickformat": "d"}
        | {"range": _edges(points)}
        | ({"dtick": 1} if span < 6 else {}),
        "yaxis2": {"overlaying": "y", "range": [0, 1], "visible": False, "fixedrange": True},
        "showlegend": False,
    }
    links = {point.round: [point.url, words % {"number": point.round}] for point in points if point.url}
    return {"layout": frame | layout, "links": links, **content}


class HistoryCharts:
    """These charts cover one stretch of rounds, for every tribe that was in play or for `only` one."""

    def __init__(self, scene: Scene, stretch: Stretch, only: str | None = None) -> None:
        self.scene, self.names, self.points, self.only = scene, scene.names, stretch.points, only
        self.lines = [
            line
            for key, line in tribe_styles(scene.rules).items()
            if only in (None, key) and any(point.in_play(key) for point in self.points)
        ]
        self._words: dict[tuple[str, str], str] = {}

    def insurgency(self) -> Chart:
        layout = {"shapes": bands_behind(self.points), "yaxis": INSURGENCY_AXIS}
        traces = [self._values(line, "insurgency") for line in self.lines]
        figure = framed(self.points, layout, data=traces + self._marks())
        title = _("Mood over time") if self.only else _("Insurgency")
        return self._chart("insurgency", title, figure, "insurgency")

    def insurgency_apart(self) -> Chart:
        layout = {
            "shapes": bands_behind(self.points, named=False),
            "yaxis": INSURGENCY_AXIS | {"dtick": 50},
        }
        panels = [
            self._panel(line, self._values(line, "insurgency"), *self._losses([line])) for line in self.lines
        ]
        figure = framed(self.points, layout, panels=panels)
        return self._chart("insurgency-by-tribe", _("Insurgency, tribe by tribe"), figure, "insurgency")

    def population(self) -> Chart:
        figure = framed(
            self.points, {"yaxis": FROM_ZERO}, data=[self._values(line, "population") for line in self.lines]
        )
        return self._chart("population", _("Population"), figure, "population")

    def cells(self) -> Chart:
        keys = [line.habitat.key for line in self.lines]
        held = [[point.held(key) if point.in_play(key) else None for key in keys] for point in self.points]
        most = max((max(pair) for row in held for pair in row if pair), default=1)
        layout = {"yaxis": {"range": [-0.08 * most - 0.2, 1.08 * most + 0.2], "dtick": most // 4 + 1}}
        figure = framed(
            self.points, layout, panels=[self._panel(line, *self._cells(line)) for line in self.lines]
        )
        rows = [
            TableRow(point.title, [f"{pair[0]} / {pair[1]}" if pair else "–" for pair in row], point.url)
            for point, row in zip(self.points, held, strict=True)
        ]
        lede = _("The shaded area is how many cells the tribe can support.")
        columns = [_("Round"), *map(self.names.tribe, keys)]
        return Chart("cells", _("Cells against their limit"), figure, columns, rows, lede, short=True)

    def capacity(self) -> Chart | None:
        if not policy.READ_WATCHERS(self.scene.viewer):
            return None
        title, points = _("Capacity"), [point for point in self.points if not point.last.posted]
        reasons = [self._reasons(point.why("capacity")) for point in points]
        trace = {
            "type": "scatter",
            "mode": "lines+markers",
            "name": label(title),
            "x": [point.round for point in points],
            "y": [point.last.capacity for point in points],
            "line": {"color": theme("watchers"), "width": 2.5},
            "marker": {"size": 7},
            "fill": "tozeroy",
            "fillcolor": theme("watchers", 0.12),
            "hoverinfo": "text",
            "hovertext": [
                tooltip(point.title, [f"{title} {point.last.capacity}", *why])
                for point, why in zip(points, reasons, strict=True)
            ],
        }
        rows = [
            TableRow(point.title, [point.last.capacity, ", ".join(why)], point.url)
            for point, why in zip(points, reasons, strict=True)
        ]
        figure = framed(points, {"yaxis": FROM_ZERO}, data=[trace, *self._key_events(secret_too=True)])
        secret = not self.scene.campaign.revealed
        return Chart(
            "capacity", title, figure, [_("Round"), title, _("Why it moved")], rows, secret=secret, short=True
        )

    def _reasons(self, causes: Iterable[Cause]) -> list[str]:
        lines = []
        for cause in causes:
            if (alike := (cause.reason, cause.about)) not in self._words:
                self._words[alike] = cause.words(self.names)
            words = self._words[alike]
            lines.append(words if cause.measure == "cells" else f"{signed(cause.change)} {words}")
        return lines

    def _values(self, line: TribeStyle, value: TribeValue) -> Trace:
        key, name = line.habitat.key, local(line.habitat.name)
        title = _("Insurgency") if value == "insurgency" else _("Population")
        values = [point.value(key, value) for point in self.points]
        texts = []
        for point, number in zip(self.points, values, strict=True):
            if number is None:
                texts.append("")
                continue
            mood = f" · {local(point.rules.band(number).name)}" if value == "insurgency" else ""
            lines = [f"{title} {number}{mood}", *self._reasons(point.why(value, key))]
            if value == "insurgency":
                lines += self._reasons(cause for cause in point.why("cells", key) if cause.reason == "lost")
            texts.append(tooltip(f"{name} · {point.title}", lines))
        return line.trace(
            x=[point.round for point in self.points],
            y=values,
            hovertext=texts,
            hoverinfo="text",
            head=head_image(line.habitat),
        )

    def _cells(self, line: TribeStyle) -> list[Trace]:
        key, name = line.habitat.key, local(line.habitat.name)
        points = [point for point in self.points if point.in_play(key)]
        held, words = [point.held(key) for point in points], _("Cells: %(count)s of %(limit)s")
        texts = [
            tooltip(
                f"{name} · {point.title}",
                [words % {"count": count, "limit": limit}, *self._reasons(point.why("cells", key))],
            )
            for point, (count, limit) in zip(points, held, strict=True)
        ]
        rounds = [point.round for point in points]
        room = {
            "type": "scatter",
            "mode": "lines",
            "x": rounds,
            "y": [limit for _count, limit in held],
            "line": {"color": theme("line-strong"), "width": 1, "dash": "dot", "shape": "hv"},
            "fill": "tozeroy",
            "fillcolor": theme("line-strong", 0.14),
            "hoverinfo": "skip",
        }
        cells = line.trace(x=rounds, y=[count for count, _limit in held], hovertext=texts, hoverinfo="text")
        cells["line"]["shape"] = "hv"
        return [room, cells]

    def _marks(self) -> list[Trace]:
        return [*self._losses(self.lines), *self._key_events(secret_too=self.scene.campaign.revealed)]

    def _losses(self, lines: Iterable[TribeStyle]) -> list[Trace]:
        keys = {line.habitat.key for line in lines}
        marks = sorted(
            {
                (point.round, insurgency)
                for point in self.points
                for chapter in point.chapters
                for turn in chapter.lost
                if turn.home in keys and (insurgency := point.value(turn.home, "insurgency")) is not None
            }
        )
        trace = {
            "type": "scatter",
            "mode": "markers",
            "meta": "lost",
            "x": [number for number, _insurgency in marks],
            "y": [insurgency for _number, insurgency in marks],
            "marker": {"symbol": "circle-x-open", "size": 17, "color": theme("bad"), "line": {"width": 1.5}},
            "hoverinfo": "skip",
            "showlegend": False,
        }
        return [trace] if marks else []

    def _key_events(self, secret_too: bool) -> list[Trace]:
        """Draw key events as flags along the top. Secret ones show only inside the secret frame."""
        flags = {}
        for point in self.points:
            texts = [
                e.text for chapter in point.chapters for e in chapter.key_events if secret_too or not e.secret
            ]
            texts += [chapter.news.words(self.names) for chapter in point.chapters if chapter.news]
            if texts:
                flags[point.round] = tooltip(point.title, texts)
        trace = {
            "type": "scatter",
            "mode": "markers",
            "meta": "key-event",
            "yaxis": "y2",
            "x": list(flags),
            "y": [1] * len(flags),
            "cliponaxis": False,
            "marker": {"symbol": "star-diamond", "size": 16, "color": theme("warn")},
            "error_y": {"type": "constant", "symmetric": False, "value": 0, "valueminus": 1, "width": 0}
            | {"thickness": 1, "color": theme("warn", 0.6)},
            "hovertext": list(flags.values()),
            "hoverinfo": "text",
            "showlegend": False,
        }
        return [trace] if flags else []

    @staticmethod
    def _panel(line: TribeStyle, *traces: Trace) -> dict[str, Any]:
        return {"title": label(shorten_name(local(line.habitat.name))), "data": traces}

    def _chart(self, slug: str, title: str, figure: Figure, value: TribeValue) -> Chart:
        keys = [line.habitat.key for line in self.lines]
        rows = []
        for point in self.points:
            cells: list[object] = ["–" if (n := point.value(key, value)) is None else n for key in keys]
            if self.only:
                cells.append(", ".join(self._reasons(point.why(value, self.only))))
            rows.append(TableRow(point.title, cells, point.url))
        columns = [_("Round"), *map(self.names.tribe, keys), *([_("Why it moved")] if self.only else [])]
        key = () if self.only or "panels" in figure else self.lines
        return Chart(slug, title, figure, columns, rows, key=key, short=value == "population")


def shorten_name(name: str, letters: int = 18) -> str:
    """The end of the name is kept, as it is often what tells two long names apart."""
    return name if len(name) <= letters else f"{name[: letters - 5].rstrip()}…{name[-4:].lstrip()}"
