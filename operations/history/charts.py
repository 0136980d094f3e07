"""Plotly figures as plain data, which spares the server from loading Plotly's Python half."""

from html import escape
from typing import Any

from django.utils.translation import gettext as _

from insurgency.rules import Rules
from insurgency.rules.ruleset import MAX_INSURGENCY
from tribes.names import local

from .selectors import Snapshot

Figure = dict[str, Any]


def label(text: str) -> str:
    """Plotly reads tags and entities in any label."""
    return escape(text, quote=False)


def insurgency_figure(rules: Rules, snapshots: list[Snapshot]) -> Figure:
    traces = []
    for key, habitat in rules.valley.items():
        known = [snapshot for snapshot in snapshots if key in snapshot.position.tribes]
        traces.append(
            {
                "type": "scatter",
                "mode": "lines+markers",
                "name": label(local(habitat.name)),
                "x": [snapshot.round for snapshot in known],
                "y": [snapshot.position.tribes[key].insurgency for snapshot in known],
                "line": {"color": habitat.colour},
                "marker": {"symbol": habitat.shape, "size": 9},
            }
        )
    tops = [band.lowest - 0.5 for band in rules.bands[1:]] + [MAX_INSURGENCY]
    bands = [
        {
            "type": "rect",
            "layer": "below",
            "xref": "paper",
            "x0": 0,
            "x1": 1,
            "y0": max(0, band.lowest - 0.5),
            "y1": top,
            "line": {"width": 0},
            "fillcolor": f"rgba(200, 90, 40, {0.03 + 0.2 * place / len(tops):.3f})",
            "label": {"text": label(local(band.name)), "textposition": "top left", "font": {"size": 11}},
        }
        for place, (band, top) in enumerate(zip(rules.bands, tops, strict=True))
    ]
    layout = {
        "shapes": bands,
        "xaxis": {
            "title": {"text": _("After round")},
            "dtick": max(1, len(snapshots) // 8),
            "showgrid": False,
        },
        "yaxis": {"range": [-3, MAX_INSURGENCY + 3], "showgrid": False},
    }
    return {"data": traces, "layout": layout}
