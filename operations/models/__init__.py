from .events import Event
from .orders import Operation, WatcherForce, WatcherOperation
from .rounds import Phase, PhaseRequest, Round

__all__ = ["Event", "Operation", "Phase", "PhaseRequest", "Round", "WatcherForce", "WatcherOperation"]
