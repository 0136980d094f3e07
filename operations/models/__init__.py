from .events import Event
from .forecasts import Forecast
from .houserules import RulesetDraft, ValleyPicture
from .notices import Notice, Reminder, Webhook
from .orders import Operation, WatcherForce, WatcherOperation
from .rounds import Phase, PhaseRequest, Round

__all__ = [
    "Event",
    "Forecast",
    "Notice",
    "Operation",
    "Phase",
    "PhaseRequest",
    "Reminder",
    "Round",
    "RulesetDraft",
    "ValleyPicture",
    "WatcherForce",
    "WatcherOperation",
    "Webhook",
]
