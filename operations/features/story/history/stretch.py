"""The rounds that a chart shows, as points. In a long stretch each point stands for several rounds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from operations.reading.changes import TribeValues, tribe_values
from operations.state.scene import Scene
from tribes.names import Names

from .chapters import Cause, Chapter, Measure, Timeline, summed

TribeValue = Literal["insurgency", "population", "cells"]

# More points than this cannot be told apart on a screen.
MOST_POINTS = 100


@dataclass(frozen=True)
class Point:
    chapters: list[Chapter]
    names: Names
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
    def tribes(self) -> dict[str, TribeValues]:
        """Map each tribe that is in play to its values."""
        values = tribe_values(self.names, self.last.position)
        return {key: values[key] for key in self.names.rules.valley if key in values}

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


def course(points: Sequence[Point], tribe: str, value: TribeValue | Literal["limit"]) -> list[int | None]:
    """List one of a tribe's values at each point. It is None while the tribe is out of play."""
    return [getattr(point.tribes.get(tribe), value, None) for point in points]


def stretch(scene: Scene, past: Timeline, first: int | None = None, last: int | None = None) -> list[Point]:
    earliest, latest = past.opening.round + 1, past.chapters[-1].round
    first = max(earliest, min(first or earliest, latest))
    last = max(first, min(last or latest, latest))
    chosen = [chapter for chapter in past.rounds if first <= chapter.round <= last]
    size = max(1, ceil(len(chosen) / MOST_POINTS))
    before = [*past.earlier, past.opening] if first == earliest else []
    points = [Point([chapter], scene.names_in(earliest), "") for chapter in before]
    for start in range(0, len(chosen), size):
        chapters = chosen[start : start + size]
        number = chapters[-1].round
        points.append(Point(chapters, scene.names_in(number), scene.viewer.url("round", number)))
    return points
