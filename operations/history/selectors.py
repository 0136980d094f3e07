from dataclasses import dataclass

from insurgency.rules import Position

from ..campaigns.happenings import CampaignStarted
from ..log.happening import decode
from ..phases.happenings import RecordsKept
from ..scene import Scene


@dataclass(frozen=True)
class Snapshot:
    """The position as a round left it. The opening position is filed under the round before the first."""

    round: int
    position: Position


def snapshots(scene: Scene) -> list[Snapshot]:
    events = scene.events().filter(kind__in=[CampaignStarted.kind, RecordsKept.kind], undone=False)
    found = []
    for number, kind, data in events.values_list("round", "kind", "data"):
        happening = decode(kind, data)
        if isinstance(happening, CampaignStarted):
            found.append(Snapshot(number - 1, happening.position))
        elif isinstance(happening, RecordsKept):
            found.append(Snapshot(number, happening.after))
    return found
