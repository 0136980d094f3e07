"""What the pages for corrections show, and the marks that a correction leaves on others."""

from dataclasses import dataclass

from insurgency.rules import cell_counts
from operations.events.corrections import Correction, Undone
from operations.events.happening import KINDS
from operations.state.scene import Entry, Scene
from operations.state.way_back import Reach, way_back

LATEST = 10


@dataclass(frozen=True)
class Crowded:
    cells: int
    limit: int


@dataclass(frozen=True)
class UndoPreview:
    undone: Undone
    # Only those that the viewer may read.
    entries: list[Entry]

    @property
    def corrections(self) -> list[Entry]:
        return corrections_among(self.entries)


def corrections_among(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if isinstance(entry.happening, Correction) and not entry.undone]


def crowded(scene: Scene, key: str) -> Crowded | None:
    """The tribe's cells and limit, if it has no room for another."""
    cells = cell_counts(scene.rules, scene.position)[key]
    limit = scene.rules.cell_limit(scene.position.tribes[key].population)
    return Crowded(cells, limit) if cells >= limit else None


def latest_corrections(scene: Scene) -> list[Entry]:
    kinds = [kind for kind, happening in KINDS.items() if issubclass(happening, Correction)]
    return [scene.entry(event) for event in scene.events().filter(kind__in=kinds).reverse()[:LATEST]]


def undo_preview(scene: Scene, reach: Reach) -> UndoPreview | None:
    way = way_back(scene.campaign, scene.phase, reach)
    if way is None:
        return None
    undone, events = way
    return UndoPreview(undone, [scene.entry(e) for e in scene.readable(events)])


def undos_of_this_round(scene: Scene) -> list[Undone]:
    return scene.all_this_round(Undone)
