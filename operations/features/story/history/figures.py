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
    Column,
    Figure,
    Trace,
    TribeStyle,
    label,
    loss_marks,
    mood_areas,
    most_cells,
    scatter,
    theme,
    tooltip,
    tribe_styles,
)
from .stretch import Point, TribeValue, course

# A mood's name needs this share of a chart's width and, on a phone, this many points of Insurgency in height.
NAME_WIDTH, NAME_HEIGHT = 0.3, 6
PANEL_LETTERS = 18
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
        if named and end - start >= NAME_WIDTH and area.top - area.bottom >= NAME_HEIGHT:
            font = {"size": 11, "color": theme("muted")}
            shape["label"] = {"text": label(area.name), "textposition": "top left", "font": font}
        shapes.append(shape)
    return shapes


def over_time(
    slug: str, title: str, points: Sequence[Point], figure: Figure, columns: Sequence[Column], **look: Any
) -> Chart:
    """Make a chart with the rounds as its x axis, whose points link to their rounds."""
    first, last = points[0].round, points[-1].round
    span, words = max(1, last - first), _("Open round %(number)s")
    axis = _("After round") if points[-1].last.closed else _("Round (%(number)s is still being played)")
    frame = {
        "xaxis": {"title": {"text": label(axis % {"number": last})}, "showgrid": False, "tickformat": "d"}
        | {"range": _edges(points)}
        | ({"dtick": 1} if span < 6 else {}),
        "yaxis2": {"overlaying": "y", "range": [0, 1], "visible": False, "fixedrange": True},
        "showlegend": False,
    }
    links = {point.round: [point.url, words % {"number": point.round}] for point in points if point.url}
    figure = figure | {"layout": frame | figure["layout"], "links": links}
    return Chart(slug, title, figure, [(point.title, point.url) for point in points], columns, **look)


class HistoryCharts:
    """These charts cover one stretch of rounds, for every tribe that was in play or for `only` one."""

    def __init__(self, scene: Scene, points: Sequence[Point], only: str | None = None) -> None:
        self.scene, self.names, self.points, self.only = scene, scene.names, points, only
        self.lines = [s for s in tribe_styles(scene.rules, points) if only in (None, s.habitat.key)]
        self._words: dict[tuple[str, str], str] = {}

    def insurgency(self) -> Chart:
        layout = {"shapes": _moods_behind(self.points), "yaxis": INSURGENCY_AXIS}
        marks = [*self._losses(self.lines), *self._key_events(secret_too=self.scene.campaign.revealed)]
        title = _("Mood over time") if self.only else _("Insurgency")
        return self._together("insurgency", title, layout, marks)

    def population(self) -> Chart:
        return self._together("population", _("Population"), {"yaxis": FROM_ZERO}, [])

    def insurgency_apart(self) -> Chart:
        layout = {
            "shapes": _moods_behind(self.points, named=False),
            "yaxis": INSURGENCY_AXIS | {"dtick": 50},
        }
        panels = [_panel(line, self._trace(line, "insurgency"), *self._losses([line])) for line in self.lines]
        title, figure = _("Insurgency, tribe by tribe"), {"layout": layout, "panels": panels}
        return over_time("insurgency-by-tribe", title, self.points, figure, self._columns("insurgency"))

    def cells(self) -> Chart:
        panels, columns, most = [], [], most_cells(self.points, self.lines)
        for line in self.lines:
            cells, limits = self._trace(line, "cells"), course(self.points, line.habitat.key, "limit")
            cells["line"]["shape"] = "hv"
            room = scatter("lines", cells["x"], limits) | {
                "line": {"color": theme("line-strong"), "width": 1, "dash": "dot", "shape": "hv"},
                "fill": "tozeroy",
                "fillcolor": theme("line-strong", 0.14),
            }
            panels.append(_panel(line, room, cells))
            held = [None if n is None else f"{n} / {of}" for n, of in zip(cells["y"], limits, strict=True)]
            columns.append((local(line.habitat.name), held))
        layout = {"yaxis": {"range": [-0.08 * most - 0.2, 1.08 * most + 0.2], "dtick": most // 4 + 1}}
        title, figure = _("Cells against their limit"), {"layout": layout, "panels": panels}
        lede = _("The shaded area is how many cells the tribe can support.")
        return over_time("cells", title, self.points, figure, columns, lede=lede, short=True)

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
        figure = {"layout": {"yaxis": FROM_ZERO}, "data": [trace, *self._key_events(secret_too=True)]}
        columns: list[Column] = [(title, values), (_("Why it moved"), [", ".join(why) for why in reasons])]
        secret = not self.scene.campaign.revealed
        return over_time("capacity", title, points, figure, columns, secret=secret, short=True)

    def _together(self, value: TribeValue, title: str, layout: dict[str, Any], marks: list[Trace]) -> Chart:
        """Draw all tribes' lines in one plot, each with its tribe's head on it."""
        traces = [self._trace(line, value) | {"head": head_image(line.habitat)} for line in self.lines]
        figure, columns = {"layout": layout, "data": traces + marks}, self._columns(value)
        key = () if self.only else self.lines
        return over_time(value, title, self.points, figure, columns, key=key, short=value == "population")

    def _columns(self, value: TribeValue) -> list[Column]:
        keys = [line.habitat.key for line in self.lines]
        columns: list[Column] = [(self.names.tribe(key), course(self.points, key, value)) for key in keys]
        if self.only:
            reasons = [", ".join(self._reasons(point.why(value, self.only))) for point in self.points]
            columns.append((_("Why it moved"), reasons))
        return columns

    def _reasons(self, causes: Iterable[Cause]) -> list[str]:
        lines = []
        for cause in causes:
            if (alike := (cause.reason, cause.about)) not in self._words:
                self._words[alike] = cause.words(self.names)
            words = self._words[alike]
            lines.append(words if cause.measure == "cells" else f"{signed(cause.change)} {words}")
        return lines

    def _trace(self, line: TribeStyle, value: TribeValue) -> Trace:
        key, name = line.habitat.key, local(line.habitat.name)
        state = {
            "insurgency": _("Insurgency") + " %(insurgency)s · %(mood)s",
            "population": _("Population") + " %(population)s",
            "cells": _("Cells: %(count)s of %(limit)s"),
        }[value]
        texts = []
        for point in self.points:
            if (tribe := point.tribes.get(key)) is None:
                texts.append("")
                continue
            figures = vars(tribe) | {"count": tribe.cells, "mood": local(tribe.band.name)}
            causes = point.why(value, key) + (point.losses(key) if value == "insurgency" else [])
            texts.append(tooltip(f"{name} · {point.title}", [state % figures, *self._reasons(causes)]))
        rounds, colour = [point.round for point in self.points], line.habitat.colour
        dash = ",".join(f"{length}px" for length in line.dash.split(",")) if line.dash else "solid"
        return scatter("lines+markers", rounds, course(self.points, key, value), texts) | {
            "name": label(name),
            "legendgroup": key,
            "line": {"color": colour, "dash": dash, "width": 2},
            "marker": {"color": colour, "size": 6, "line": {"color": theme("ink"), "width": 0.75}},
        }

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
            texts = [t for c in point.chapters for t in (c.key_events if secret_too else c.announcements)]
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


def _panel(line: TribeStyle, *traces: Trace) -> dict[str, Any]:
    name = local(line.habitat.name)
    if len(name) > PANEL_LETTERS:
        # The end of the name is kept, as it is often what tells two long names apart.
        name = f"{name[: PANEL_LETTERS - 5].rstrip()}…{name[-4:].lstrip()}"
    return {"title": label(name), "data": traces}
