"""What the mending pages show, and the marks that mending leaves on others."""

from dataclasses import dataclass
from typing import TypeVar

from django.db.models import QuerySet

from insurgency.rules import cell_counts

from ..log.happening import KINDS
from ..log.selectors import latest
from ..models import Event, Phase
from ..scene import Entry, Scene
from .happenings import BackupRestored, Correction, Undone
from .undoing import Reach, way_back

LATEST = 10

Setback = TypeVar("Setback", Undone, BackupRestored)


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


def is_sealed(scene: Scene) -> bool:
    return scene.phase not in (Phase.INSURGENCY, Phase.PLANNING)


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
    return UndoPreview(undone, [scene.entry(e) for e in events if e.audience in scene.viewer.audiences])


def undos_of_this_round(scene: Scene) -> list[Undone]:
    return scene.all_this_round(Undone)


def where_play_stands(
    events: QuerySet[Event], kind: type[Setback], number: int, phase: Phase
) -> Setback | None:
    """The newest of this kind in any round, if play still stands where it left it."""
    newest = latest(events, kind)
    return newest if newest and (newest.round, newest.phase) == (number, phase) else None
