from insurgency.rules import Ruleset, keep_records
from operations.models import Phase
from operations.state.scene import Scene, WatcherSide

from .changes import Changes
from .headlines import headlines
from .report import RoundReport
from .rolls import SecretRolls


class Preview:
    """The preview calls the same function as record-keeping, so the two cannot differ."""

    def __init__(self, scene: Scene, side: WatcherSide, secret: SecretRolls) -> None:
        names, position = scene.names, scene.position
        records = keep_records(Ruleset(scene.rules, side.rules), position, side.capacity, secret.execution)
        self.capacity_before, self.capacity_after = side.capacity, records.capacity
        self.changes = Changes(names, position, records.position, records.lost, records.recruits)
        self.headlines = headlines(names, self.changes, secret.operations, [])


def preview(scene: Scene, report: RoundReport) -> Preview | None:
    if scene.phase != Phase.RECORDS or scene.watchers is None or report.secret is None:
        return None
    return Preview(scene, scene.watchers, report.secret)
