"""Compares what the dice gave with their odds. Played missions have no odds, and are left out."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import sqrt

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import DangerRoll, OperationReport
from insurgency.strategy.moves import face_chance
from operations.state.scene import Scene

from .chapters import Chapter, Timeline
from .charts import Chart, label, scatter, theme, tooltip
from .figures import over_time
from .stretch import Point, stretch


@dataclass
class RollCount:
    rolls: int = 0
    got: int = 0
    # `expected` goes by the dice that were rolled, and `planned` by those shown before the Watchers acted.
    expected: float = 0
    planned: float = 0
    variance: float = 0

    def count(self, dice: int, planned_dice: int, got: bool, stake: int = 1) -> None:
        chance = face_chance(dice)
        self.rolls += 1
        self.got += stake * got
        self.expected += stake * chance
        self.planned += stake * face_chance(planned_dice)
        self.variance += stake**2 * chance * (1 - chance)

    @property
    def surplus(self) -> float:
        return self.got - self.expected

    @property
    def surprise(self) -> float:
        """Surprise is measured in standard deviations."""
        return self.surplus / sqrt(self.variance) if self.variance else 0


@dataclass
class Fortune:
    successes: RollCount = field(default_factory=RollCount)
    losses: RollCount = field(default_factory=RollCount)

    def operation(self, report: OperationReport) -> None:
        if not report.played:
            self.successes.count(report.pool.dice, replace(report.pool, watchers=0).dice, report.success)
        for roll in report.dangers:
            self.danger(roll, replace(roll.danger, watchers=0).dice)

    def danger(self, roll: DangerRoll, planned_dice: int) -> None:
        if (roll.faces or planned_dice) and not roll.moot:
            self.losses.count(roll.danger.dice, planned_dice, bool(roll.lost), len(roll.danger.cells))

    def chapter(self, chapter: Chapter) -> None:
        for report in chapter.operations:
            self.operation(report)
        for seen in chapter.watchers:
            for roll in seen.dangers:
                self.danger(roll, 0)


class Luck:
    def __init__(self, scene: Scene, past: Timeline) -> None:
        self.whole, self.raids, by_operation = Fortune(), Fortune(), defaultdict[str, Fortune](Fortune)
        points = [point for point in stretch(scene, past) if point.chapters[0].closed]
        successes, spared = [], []
        for point in points:
            for chapter in point.chapters:
                self.whole.chapter(chapter)
                for report in chapter.operations:
                    if report.dangers or not report.played:
                        by_operation[report.order.type].operation(report)
                for roll in (roll for seen in chapter.watchers for roll in seen.dangers):
                    self.raids.danger(roll, 0)
            successes.append(self.whole.successes.surplus)
            spared.append(-self.whole.losses.surplus)
        self.by_operation = dict(by_operation)
        rolled = self.whole.successes.rolls or self.whole.losses.rolls
        self.chart = _chart(points, successes, spared) if rolled else None

    @property
    def verdicts(self) -> tuple[str, str]:
        successes, losses = self.whole.successes, self.whole.losses
        unrolled = _("No dice rolled")
        return (
            verdict(successes.surprise) if successes.variance else unrolled,
            verdict(-losses.surprise) if losses.variance else unrolled,
        )


def verdict(surprise: float) -> str:
    if abs(surprise) < 1:
        return _("About as the odds promised")
    if abs(surprise) < 2:
        return _("On the lucky side") if surprise > 0 else _("On the unlucky side")
    return _("Remarkably lucky") if surprise > 0 else _("Remarkably unlucky")


def _chart(points: list[Point], successes: list[float], spared: list[float]) -> Chart:
    rounds, traces, columns = [point.round for point in points], [], []
    for title, values, colour, dash, symbol in (
        (_("Successes beyond the odds"), successes, "resistance", "solid", "circle"),
        (_("Cells spared beyond the odds"), spared, "watchers", "dash", "square"),
    ):
        shown = [floatformat(value, 1) for value in values]
        texts = [tooltip(p.title, [f"{title}: {each}"]) for p, each in zip(points, shown, strict=True)]
        trace = scatter("lines+markers", rounds, [round(value, 2) for value in values], texts)
        look = {"line": {"color": theme(colour), "dash": dash}, "marker": {"symbol": symbol, "size": 8}}
        traces.append(trace | look | {"name": label(title)})
        columns.append((title, shown))
    layout = {"showlegend": True, "yaxis": {"zeroline": True, "zerolinecolor": theme("muted")}}
    lede = _("Running totals. Above zero the dice have been kind to the Resistance.")
    figure = {"layout": layout, "data": traces}
    return over_time("luck", _("Luck over time"), points, figure, columns, lede=lede, short=True)
