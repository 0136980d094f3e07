"""The rounds that a chart shows, as points. In a long stretch each point stands for several rounds."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from math import ceil
from typing import Literal

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from insurgency.rules import Rules, cell_counts
from operations.state.scene import Scene

from .chapters import Cause, Chapter, Measure, Timeline, summed

TribeValue = Literal["insurgency", "population"]

# More points than this cannot be told apart on a screen.
MOST_POINTS = 100


@dataclass(frozen=True)
class Point:
    chapters: list[Chapter]
    rules: Rules
    # The opening position and the rounds before it have no address.
    url: str

    @property
    def last(self) -> Chapter:
        return self.chapters[-1]

    @property
    def round(self) -> int:
        return self.last.round

    @cached_property
    def title(self) -> str:
        if self.last.posted:
            words = _("Start of round %(number)s") if self.last.posted > self.round else _("Round %(number)s")
            return words % {"number": self.last.posted}
        if not self.url:
            return _("Opening")
        if len(self.chapters) > 1:
            return _("Rounds %(first)s to %(last)s") % {"first": self.chapters[0].round, "last": self.round}
        words = _("Round %(number)s") if self.last.closed else _("Round %(number)s, so far")
        return words % {"number": self.round}

    @cached_property
    def cells(self) -> Counter[str]:
        return cell_counts(self.rules, self.last.position)

    def in_play(self, tribe: str) -> bool:
        return tribe in self.rules.valley and tribe in self.last.position.tribes

    def value(self, tribe: str, value: TribeValue) -> int | None:
        return getattr(self.last.position.tribes[tribe], value) if self.in_play(tribe) else None

    def held(self, tribe: str) -> tuple[int, int] | None:
        """Return how many cells a tribe in play has, and how many it can support."""
        population = self.value(tribe, "population")
        return None if population is None else (self.cells[tribe], self.rules.cell_limit(population))

    def losses(self, tribe: str) -> list[Cause]:
        return [cause for cause in self.why("cells", tribe) if cause.reason == "lost"]

    @cached_property
    def _causes(self) -> dict[tuple[Measure, str], list[Cause]]:
        causes = (cause for chapter in self.chapters for cause in chapter.causes)
        found = defaultdict(list)
        # Capacity belongs to no tribe, so its causes are added up over all habitats.
        for cause in summed(c._replace(tribe="") if c.measure == "capacity" else c for c in causes):
            found[cause.measure, cause.tribe].append(cause)
        return found

    def why(self, measure: Measure, tribe: str = "") -> list[Cause]:
        return self._causes.get((measure, tribe), [])


@dataclass(frozen=True)
class Stretch:
    points: list[Point]
    first: int
    last: int
    rounds_a_point: int


def stretch(scene: Scene, timeline: Timeline, first: int | None = None, last: int | None = None) -> Stretch:
    earliest, latest = timeline.opening.round + 1, timeline.chapters[-1].round
    first = max(earliest, min(first or earliest, latest))
    last = max(first, min(last or latest, latest))
    chosen = [chapter for chapter in timeline.rounds if first <= chapter.round <= last]
    size = max(1, ceil(len(chosen) / MOST_POINTS))
    before = [*timeline.earlier, timeline.opening] if first == earliest else []
    points = [Point([chapter], scene.names_in(earliest).rules, "") for chapter in before]
    for start in range(0, len(chosen), size):
        chapters = chosen[start : start + size]
        number = chapters[-1].round
        points.append(Point(chapters, scene.names_in(number).rules, scene.viewer.url("round", number)))
    return Stretch(points, first, last, size)
