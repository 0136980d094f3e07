from collections.abc import Iterable, Sequence
from typing import Any

from django.utils.translation import gettext as _

from insurgency.rules.ruleset import MAX_INSURGENCY
from operations.state import policy
from operations.state.scene import Scene
from tribes.figures import signed
from tribes.names import local
from tribes.valley.picture import head_image

from .chapters import Cause
from .charts import (
    Chart,
    Figure,
    TableRow,
    Trace,
    TribeStyle,
    label,
    loss_marks,
    mood_areas,
    scatter,
    theme,
    tooltip,
    tribe_styles,
)
from .stretch import Point, Stretch, TribeValue

# The moods' names need this share of a chart's width.
ROOM_FOR_NAMES = 0.3
INSURGENCY_AXIS = {"range": [-4, MAX_INSURGENCY + 4], "showgrid": False, "dtick": 20}
FROM_ZERO = {"rangemode": "tozero"}


def _edges(points: Sequence[Point]) -> tuple[float, float]:
    span = max(1, points[-1].round - points[0].round)
    return points[0].round - 0.04 * span, points[0].round + 1.04 * span


def _moods_behind(points: Sequence[Point], named: bool = True) -> list[dict[str, Any]]:
    (left, right), shapes = _edges(points), []
    for area in mood_areas(points, left, right):
        start, end = ((number - left) / (right - left) for number in (area.start, area.end))
        shape = {
            "type": "rect",
            "layer": "below",
            "xref": "x domain",
            "yref": "y",
            "x0": start,
            "x1": end,
            "y0": area.bottom,
            "y1": area.top,
            "line": {"width": 0},
            "fillcolor": theme("resistance", area.depth),
        }
        if named and end - start >= ROOM_FOR_NAMES:
            font = {"size": 11, "color": theme("muted")}
            shape["label"] = {"text": label(area.name), "textposition": "top left", "font": font}
        shapes.append(shape)
    return shapes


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
        self.lines = [s for s in tribe_styles(scene.rules, self.points) if only in (None, s.habitat.key)]
        self._words: dict[tuple[str, str], str] = {}

    def insurgency(self) -> Chart:
        layout = {"shapes": _moods_behind(self.points), "yaxis": INSURGENCY_AXIS}
        traces = [self._values(line, "insurgency") for line in self.lines]
        figure = framed(self.points, layout, data=traces + self._marks())
        title = _("Mood over time") if self.only else _("Insurgency")
        return self._chart("insurgency", title, figure, "insurgency")

    def insurgency_apart(self) -> Chart:
        layout = {
            "shapes": _moods_behind(self.points, named=False),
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
        held = [[point.held(key) for key in keys] for point in self.points]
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
        values = [point.last.capacity for point in points]
        texts = [
            tooltip(point.title, [f"{title} {point.last.capacity}", *why])
            for point, why in zip(points, reasons, strict=True)
        ]
        trace = scatter("lines+markers", [point.round for point in points], values, texts) | {
            "name": label(title),
            "line": {"color": theme("watchers"), "width": 2.5},
            "marker": {"size": 7},
            "fill": "tozeroy",
            "fillcolor": theme("watchers", 0.12),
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
                lines += self._reasons(point.losses(key))
            texts.append(tooltip(f"{name} · {point.title}", lines))
        trace = line.trace([point.round for point in self.points], values, texts)
        return trace | {"head": head_image(line.habitat)}

    def _cells(self, line: TribeStyle) -> list[Trace]:
        key, name = line.habitat.key, local(line.habitat.name)
        held = [(point, *pair) for point in self.points if (pair := point.held(key))]
        rounds, words = [point.round for point, _count, _limit in held], _("Cells: %(count)s of %(limit)s")
        texts = [
            tooltip(
                f"{name} · {point.title}",
                [words % {"count": count, "limit": limit}, *self._reasons(point.why("cells", key))],
            )
            for point, count, limit in held
        ]
        room = scatter("lines", rounds, [limit for _point, _count, limit in held]) | {
            "line": {"color": theme("line-strong"), "width": 1, "dash": "dot", "shape": "hv"},
            "fill": "tozeroy",
            "fillcolor": theme("line-strong", 0.14),
        }
        cells = line.trace(rounds, [count for _point, count, _limit in held], texts)
        cells["line"]["shape"] = "hv"
        return [room, cells]

    def _marks(self) -> list[Trace]:
        return [*self._losses(self.lines), *self._key_events(secret_too=self.scene.campaign.revealed)]

    def _losses(self, lines: Iterable[TribeStyle]) -> list[Trace]:
        marks = sorted({mark for line in lines for mark in loss_marks(self.points, line.habitat.key)})
        trace = scatter("markers", [number for number, _value in marks], [value for _number, value in marks])
        trace |= {
            "meta": "lost",
            "marker": {"symbol": "circle-x-open", "size": 17, "color": theme("bad"), "line": {"width": 1.5}},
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
        trace = scatter("markers", list(flags), [1] * len(flags), list(flags.values())) | {
            "meta": "key-event",
            "yaxis": "y2",
            "cliponaxis": False,
            "marker": {"symbol": "star-diamond", "size": 16, "color": theme("warn")},
            "error_y": {"type": "constant", "symmetric": False, "value": 0, "valueminus": 1, "width": 0}
            | {"thickness": 1, "color": theme("warn", 0.6)},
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
