from dataclasses import dataclass

from insurgency.rules import Ruleset, keep_records
from operations.models import Phase
from operations.state.scene import Scene

from .changes import Changes
from .headlines import Headline, headlines
from .report import RoundReport


@dataclass(frozen=True)
class Preview:
    changes: Changes
    capacity_before: int
    capacity_after: int
    headlines: list[Headline]


def preview(scene: Scene, report: RoundReport) -> Preview | None:
    """The preview calls the same function as record-keeping, so the two cannot differ."""
    if scene.phase != Phase.RECORDS or scene.watchers is None or report.secret is None:
        return None
    capacity = scene.watchers.capacity
    records = keep_records(
        Ruleset(scene.rules, scene.watchers.rules), scene.position, capacity, report.secret.execution
    )
    changed = Changes(scene.names, scene.position, records.position, records.lost, records.recruits)
    return Preview(
        changed, capacity, records.capacity, headlines(scene.names, changed, report.secret.operations, [])
    )
