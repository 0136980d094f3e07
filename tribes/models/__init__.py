from .accounts import Account
from .campaigns import Campaign, Edition, RealDice
from .seats import Invitation, Role, Seat
from .valley import Cell, Tribe

__all__ = ["Account", "Campaign", "Cell", "Edition", "Invitation", "RealDice", "Role", "Seat", "Tribe"]
