"""The whole chronicle as one document that needs nothing else: no script, stylesheet or picture."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from django.utils.safestring import SafeString

from insurgency import paths
from insurgency.rules import Habitat
from insurgency.rules.ruleset import MAX_INSURGENCY

from ..chronicle.lines import Line
from ..chronicle.recap import recap
from ..chronicle.stories import stories_in
from ..history.chapters import Timeline
from ..history.stretch import stretch
from ..missions.table import steps_taken_back
from ..models import Event
from ..phases.sheet import RoundSheet
from ..scene import Scene

STYLES = ("tokens", "base", "layout", "controls", "components", "game", "valley", "history", "book")


@dataclass(frozen=True)
class Leaf:
    sheet: RoundSheet
    recap: list[str]
    lines: list[Line]


@dataclass(frozen=True)
class Mood:
    """A tribe's Insurgency as an SVG polyline in a box of 100 by 100."""

    habitat: Habitat
    points: str
    first: int
    last: int


def leaves(scene: Scene) -> list[Leaf]:
    events: dict[int, list[Event]] = defaultdict(list)
    taken_back = steps_taken_back(scene.events())
    for event in scene.events():
        event.undone = event.undone or event.sequence in taken_back
        events[event.round].append(event)
    sheets = [RoundSheet(scene, number, events[number]) for number in sorted(events)]
    stories = stories_in(scene.events())
    lines: dict[int, list[Line]] = defaultdict(list)
    for sheet in sheets:
        for entry in sheet.log:
            line = Line.of(entry, stories)
            lines[line.round if line.round in events else sheet.number].append(line)
    return [Leaf(sheet, recap(sheet), lines[sheet.number]) for sheet in sheets]


def moods(scene: Scene, past: Timeline) -> list[Mood]:
    positions = [point.last.position for point in stretch(scene, past).points]
    found = []
    for key, habitat in scene.rules.valley.items():
        values = [position.tribes[key].insurgency for position in positions if key in position.tribes]
        if len(values) > 1:
            points = (f"{100 * x / (len(values) - 1):.1f},{MAX_INSURGENCY - y}" for x, y in enumerate(values))
            found.append(Mood(habitat, " ".join(points), values[0], values[-1]))
    return found


@cache
def styles() -> SafeString:
    def read(name: str) -> str:
        return re.sub(r'url\("\.\.[^)]*\)', "", (paths.STATIC / f"css/{name}.css").read_text("utf-8"))

    return SafeString("\n".join([*map(read, STYLES), f"@media print {{ {read('print')} }}"]))
