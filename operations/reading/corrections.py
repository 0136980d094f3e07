"""What the pages for corrections show, and the marks that a correction leaves on others."""

from dataclasses import dataclass
from typing import Any

from insurgency.rules import PLAYERS_CELL
from operations.events.campaigns import BackupDownloaded, BackupRestored, OrdersHandedOver
from operations.events.corrections import Correction, Undone
from operations.events.happening import KINDS
from operations.events.log import where_play_stands
from operations.models import Phase
from operations.state import policy
from operations.state.scene import Entry, Scene
from operations.state.way_back import Reach, way_back
from tribes.models import Cell
from tribes.viewers import Audience, Viewer

from .changes import TribeValues, tribe_values
from .report import RoundReport

LATEST = 10


@dataclass(frozen=True)
class UndoPreview:
    undone: Undone
    # Only the entries that the viewer may read are listed.
    entries: list[Entry]

    @property
    def corrections(self) -> list[Entry]:
        return corrections_among(self.entries)


def corrections_among(entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if isinstance(entry.happening, Correction) and not entry.undone]


def crowded(scene: Scene, key: str) -> TribeValues | None:
    """Return the tribe's values if it has no room for another cell."""
    tribe = tribe_values(scene.names, scene.position)[key]
    return tribe if tribe.cells >= tribe.limit else None


def correctable_cells(scene: Scene) -> dict[str, Cell]:
    """Maps keys to the cells that a correction can destroy or restore. The players' cell cannot fall."""
    return {
        cell.key: cell for cell in scene.cells if cell.founded_in is not None and cell.key != PLAYERS_CELL
    }


def latest_corrections(scene: Scene) -> list[Entry]:
    kinds = [kind for kind, happening in KINDS.items() if issubclass(happening, Correction)]
    return [scene.entry(event) for event in scene.events().filter(kind__in=kinds).reverse()[:LATEST]]


def undo_preview(scene: Scene, reach: Reach) -> UndoPreview | None:
    way = way_back(scene.campaign, scene.phase, reach)
    if way is None:
        return None
    undone, events = way
    return UndoPreview(undone, [scene.entry(e) for e in scene.readable(events)])


def correction_notices(scene: Scene) -> dict[str, Any]:
    """Collect the play screen's notices of an undo, a restore, a downloaded backup or handed-over orders."""
    undos = scene.all_this_round(Undone)
    planning = scene.phase == Phase.PLANNING
    own_side = planning and policy.READ_PLAYERS_SECRETS(scene.viewer)
    here = scene.number, scene.phase
    restored = scene.this_round(BackupRestored) and where_play_stands(scene.events(), BackupRestored, *here)
    downloaded = scene.this_round(BackupDownloaded)
    return {
        "downloaded": downloaded and downloaded.words(scene.names),
        "undone": undos and where_play_stands(scene.events(), Undone, *here),
        "restored": restored and restored.words(scene.names),
        "plans_seen": not scene.phase.is_sealed and any(undo.plans_seen for undo in undos),
        "handed": [
            handed.words(scene.names)
            for handed in (scene.all_this_round(OrdersHandedOver) if own_side else ())
        ],
    }


def plans_seen(report: RoundReport) -> bool:
    return any(undo.plans_seen for undo in report.every(Undone))


def round_corrections(report: RoundReport, viewer: Viewer) -> dict[str, Any]:
    return {
        "viewer": viewer,
        "corrections": corrections_among(report.log),
        "undos": [entry for entry in report.log if isinstance(entry.happening, Undone)],
        "taken_back": [entry for entry in report.log if entry.undone],
    }


def all_secret(entries: list[Entry]) -> bool:
    """If every entry is secret, even their heading would give something away on a shared screen."""
    return bool(entries) and all(entry.audience == Audience.GM for entry in entries)
