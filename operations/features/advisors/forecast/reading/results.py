"""A forecast as its page shows it: for each ruleset a few figures, and three fan charts."""

from dataclasses import dataclass
from typing import Any

from django.template.defaultfilters import floatformat
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import Finish, Ruleset
from insurgency.rules.endings import FINISHES
from insurgency.rules.ruleset import MAX_INSURGENCY
from insurgency.strategy.past import limit_of
from insurgency.strategy.tally import MEASURES, Chance, Measure, Prospect, Spread
from operations.features.advisors.forecast.jobs import Job, present_start, read_job, read_tallies
from operations.features.advisors.warroom.aims import APPETITES, RESISTANCE_STYLES, WATCHER_STYLES
from operations.features.setting_up.houserules.differences import RuleChange, differences
from operations.features.setting_up.houserules.reading.rulesets import adopted_ruleset, draft_ruleset
from operations.features.story.history.charts import Chart, Column, Trace, label, scatter, theme, tooltip
from operations.models import Forecast
from operations.state.scene import Scene
from tribes.endings import title_of
from tribes.figures import percent

COLOURS = {"insurgency": "resistance", "cells": "good", "capacity": "watchers"}


@dataclass(frozen=True)
class RulesetResult:
    title: str
    prospect: Prospect
    charts: list[Chart]
    # The list of endings and their chances is empty if breaking the Watchers is the only one.
    endings: list[tuple[object, Chance]]


class Results:
    def __init__(self, forecast: Forecast, scene: Scene) -> None:
        self.forecast, self.scene, self.campaign = forecast, scene, scene.campaign
        self.job: Job = read_job(forecast.job)
        start = self.job.start
        limits = [limit_of(ruleset.endings, "time") for ruleset in self.job.rulesets]
        self.last_round = start.round + self.job.rounds - 1
        if all(limits) and "time" not in start.passed:
            # No run gets past the time limit, so the charts end there too.
            self.last_round = min(self.last_round, max(start.round, *filter(None, limits)))

    @property
    def is_running(self) -> bool:
        return self.forecast.state == Forecast.State.RUNNING

    @cached_property
    def outdated(self) -> list[str]:
        """Say in words which of the forecast's inputs have changed since it began."""
        then, now = self.job.start, present_start(self.scene)
        adopted, *drafts = self.job.rulesets
        changes = {
            _("Play has moved on since this forecast began."): (
                replace(then, capacity=now.capacity, ruleset=now.ruleset, past=now.past, passed=now.passed)
                != now
            ),
            _("Capacity has changed since this forecast began."): then.capacity != now.capacity,
            _("The house rules have changed since this forecast began."): (
                (then.ruleset, adopted) != (now.ruleset, adopted_ruleset(self.campaign))
            ),
            _("The draft has changed since this forecast began."): (
                bool(drafts) and drafts != [draft_ruleset(self.campaign)]
            ),
        }
        return [words for words, changed in changes.items() if changed]

    @property
    def styles(self) -> list[object]:
        styles = self.job.styles
        return [
            RESISTANCE_STYLES[styles.resistance],
            APPETITES[styles.appetite],
            WATCHER_STYLES[styles.watchers],
        ]

    @property
    def changes(self) -> list[RuleChange]:
        return differences(*self.job.rulesets) if len(self.job.rulesets) > 1 else []

    def columns(self) -> list[RulesetResult]:
        first, tallies = self.job.start.round, read_tallies(self.forecast.tallies)
        shown = (replace(tally, rounds=tally.rounds[: self.last_round - first + 1]) for tally in tallies)
        prospects = [Prospect.of(tally, first) for tally in shown]
        titles = {"present": _("Present rules"), "draft": _("With the draft")}
        if self.outdated:
            titles = {"present": _("Out of date"), "draft": _("Out of date, with the draft")}
        columns = []
        for (key, title), prospect, ruleset in zip(
            titles.items(), prospects, self.job.rulesets, strict=False
        ):
            named = f" · {title}" if len(prospects) > 1 or self.outdated else ""
            charts = [_fan(prospect, measure, _top(prospects, measure), key, named) for measure in MEASURES]
            charts.append(_breaking(prospect, key, named))
            endings = _endings(prospect, ruleset, self.job.start.passed)
            columns.append(RulesetResult(title, prospect, charts, endings))
        return columns


def latest_results(scene: Scene) -> Results | None:
    forecast = Forecast.objects.filter(campaign=scene.campaign).first()
    return Results(forecast, scene) if forecast else None


def _endings(prospect: Prospect, ruleset: Ruleset, passed: tuple[Finish, ...]) -> list[tuple[object, Chance]]:
    ahead = {ending.key: title_of(ending) for ending in ruleset.endings if ending.key not in passed}
    titles = {"broken": title_of(None)} | ahead
    shares: list[tuple[object, Chance]] = [
        (titles[key], prospect.endings[key]) for key in FINISHES if key in titles
    ]
    return [*shares, (_("Undecided"), prospect.endings["undecided"])] if ruleset.endings else []


def _top(prospects: list[Prospect], measure: Measure) -> int:
    if measure == "insurgency":
        return MAX_INSURGENCY
    return max(1, *(getattr(ahead, measure).p90 for prospect in prospects for ahead in prospect.by_round))


def _mean(spread: Spread) -> str:
    error = "" if spread.error is None else f" ± {floatformat(spread.error, 1)}"
    return f"{floatformat(spread.mean, 1)}{error}"


def _title(number: int) -> str:
    return _("Round %(number)s") % {"number": number}


def _chart(slug: str, title: str, traces: list[Trace], columns: list[Column], **yaxis: Any) -> Chart:
    rounds = traces[0]["x"]
    xaxis = {"title": {"text": label(_("After round"))}, "showgrid": False, "dtick": len(rounds) // 7 + 1}
    layout = {"xaxis": xaxis, "yaxis": yaxis, "showlegend": False, "hovermode": "x"}
    rows = [(_title(number), "") for number in rounds]
    return Chart(slug, title, {"data": traces, "layout": layout}, rows, columns, short=True)


def _fan(prospect: Prospect, measure: Measure, top: int, key: str, named: str) -> Chart:
    title = {"insurgency": _("Insurgency, the tribes' mean"), "cells": _("Cells"), "capacity": _("Capacity")}
    rounds, colour = [ahead.round for ahead in prospect.by_round], COLOURS[measure]
    spreads: list[Spread] = [getattr(ahead, measure) for ahead in prospect.by_round]
    traces: list[Trace] = []
    for low, high in (("p10", "p90"), ("p25", "p75")):
        shade = {"fill": "tonexty", "fillcolor": theme(colour, 0.2)}
        traces += [scatter("lines", rounds, [getattr(s, low) for s in spreads], line={"width": 0})]
        traces += [scatter("lines", rounds, [getattr(s, high) for s in spreads], line={"width": 0}) | shade]
    columns: list[Column] = [
        (_("Mean"), [_mean(s) for s in spreads]),
        (_("Median"), [s.p50 for s in spreads]),
        (_("Half of the runs"), [f"{s.p25}–{s.p75}" for s in spreads]),
        (_("Four in five runs"), [f"{s.p10}–{s.p90}" for s in spreads]),
    ]
    texts = [
        tooltip(_title(number), [f"{name}: {values[place]}" for name, values in columns])
        for place, number in enumerate(rounds)
    ]
    errors = {"array": [s.error or 0 for s in spreads], "color": theme("ink"), "thickness": 1, "width": 3}
    line = {"line": {"color": theme(colour), "width": 2.5}, "marker": {"size": 5}}
    traces.append(scatter("lines+markers", rounds, [s.mean for s in spreads], texts, error_y=errors) | line)
    return _chart(f"{key}-{measure}", title[measure] + named, traces, columns, range=[0, top * 1.05])


def _breaking(prospect: Prospect, key: str, named: str) -> Chart:
    title, rounds = _("Broken by then"), [ahead.round for ahead in prospect.by_round]
    chances = [ahead.broken_by_now for ahead in prospect.by_round]
    shown = [percent(c.chance) for c in chances]
    spans = [f"{percent(c.low)} – {percent(c.high)}" for c in chances]
    errors = {
        "array": [c.high - c.chance for c in chances],
        "arrayminus": [c.chance - c.low for c in chances],
    }
    bars = {
        "type": "bar",
        "x": rounds,
        "y": [c.chance for c in chances],
        "marker": {"color": theme("watchers", 0.7)},
        "error_y": errors | {"symmetric": False, "color": theme("ink"), "thickness": 1, "width": 3},
        "hoverinfo": "text",
        "hovertext": [tooltip(_title(n), [f"{shown[at]} ({spans[at]})"]) for at, n in enumerate(rounds)],
    }
    columns: list[Column] = [(title, shown), (_("Sampling error"), spans)]
    return _chart(f"{key}-broken", title + named, [bars], columns, range=[0, 1.02], tickformat=".0%")
