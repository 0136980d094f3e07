from .accounts import Account
from .campaigns import Autopilot, Campaign, Edition, RealDice
from .seats import Invitation, Role, Seat, SeatKey
from .valley import Cell, Tribe

__all__ = [
    "Account",
    "Autopilot",
    "Campaign",
    "Cell",
    "Edition",
    "Invitation",
    "RealDice",
    "Role",
    "Seat",
    "SeatKey",
    "Tribe",
]
