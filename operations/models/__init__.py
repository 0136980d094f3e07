from .events import Event
from .houserules import RulesetDraft, ValleyPicture
from .orders import Operation, WatcherForce, WatcherOperation
from .rounds import Phase, PhaseRequest, Round

__all__ = [
    "Event",
    "Operation",
    "Phase",
    "PhaseRequest",
    "Round",
    "RulesetDraft",
    "ValleyPicture",
    "WatcherForce",
    "WatcherOperation",
]
