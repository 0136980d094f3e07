"""Compares what the dice gave with their odds. Played missions have no odds, and are left out."""

from collections import defaultdict
from dataclasses import dataclass, field
from math import sqrt

from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import DangerRoll, OperationReport, chance_of_a_face
from operations.state.scene import Scene

from .chapters import Chapter, Timeline
from .charts import Chart, TableRow, label, scatter, theme, tooltip
from .figures import framed
from .stretch import Point, stretch


def _chance(dice: int) -> float:
    return float(chance_of_a_face(dice))


@dataclass
class RollCount:
    rolls: int = 0
    got: int = 0
    # `expected` goes by the dice that were rolled, and `planned` by those shown before the Watchers acted.
    expected: float = 0
    planned: float = 0
    variance: float = 0

    def count(self, dice: int, planned_dice: int, got: bool, stake: int = 1) -> None:
        chance = _chance(dice)
        self.rolls += 1
        self.got += stake * got
        self.expected += stake * chance
        self.planned += stake * _chance(planned_dice)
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


@dataclass(frozen=True)
class Luck:
    whole: Fortune
    by_operation: dict[str, Fortune]
    raids: Fortune
    chart: Chart | None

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


def luck_of(scene: Scene, past: Timeline) -> Luck:
    by_operation: dict[str, Fortune] = defaultdict(Fortune)
    whole, raids = Fortune(), Fortune()
    for chapter in past.rounds:
        for report in chapter.operations:
            if report.dangers or not report.played:
                by_operation[report.order.type].operation(report)
        for roll in (roll for seen in chapter.watchers for roll in seen.dangers):
            raids.danger(roll, 0)
    points = [point for point in stretch(scene, past).points if point.chapters[0].closed]
    running = []
    for point in points:
        for chapter in point.chapters:
            whole.chapter(chapter)
        running.append((whole.successes.surplus, -whole.losses.surplus))
    rolled = whole.successes.rolls or whole.losses.rolls
    return Luck(whole, dict(by_operation), raids, _chart(points, running) if rolled else None)


def _chart(points: list[Point], running: list[tuple[float, float]]) -> Chart:
    titles = (_("Successes beyond the odds"), _("Cells spared beyond the odds"))
    looks = (("resistance", "solid", "circle"), ("watchers", "dash", "square"))
    shown = [[floatformat(value, 1) for value in values] for values in running]
    rounds, traces = [point.round for point in points], []
    for place, (title, (colour, dash, symbol)) in enumerate(zip(titles, looks, strict=True)):
        texts = [tooltip(p.title, [f"{title}: {each[place]}"]) for p, each in zip(points, shown, strict=True)]
        trace = scatter("lines+markers", rounds, [round(each[place], 2) for each in running], texts)
        look = {"line": {"color": theme(colour), "dash": dash}, "marker": {"symbol": symbol, "size": 8}}
        traces.append(trace | look | {"name": label(title)})
    layout = {"showlegend": True, "yaxis": {"zeroline": True, "zerolinecolor": theme("muted")}}
    rows = [TableRow(point.title, values, point.url) for point, values in zip(points, shown, strict=True)]
    lede = _("Running totals. Above zero the dice have been kind to the Resistance.")
    figure = framed(points, layout, data=traces)
    return Chart("luck", _("Luck over time"), figure, [_("Round"), *titles], rows, lede, short=True)
