"""A section adds state that is kept outside the log to the archive."""

import builtins
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from django.db.models import Model

from operations.models import Forecast, Notice, Reminder, StartedCampaign, Webhook
from tribes.models import Campaign, Invitation, SeatKey

T = TypeVar("T")


class Sight(StrEnum):
    """This says for whom an archive was made. Only a whole one or the GM's can be imported."""

    WHOLE = "whole"
    GM = "gm"
    PLAYERS = "players"
    SPECTATORS = "spectators"


@dataclass(frozen=True)
class Section(Generic[T]):
    # The name is the key under `campaign.sections`. It is a stored format, as `type` is.
    name: str
    # msgspec reads the section as this type. Bound every length and number, as the file may be anyone's.
    type: builtins.type[T]
    # `dump` returns what a sight may see, with no database id or credential, or None for no section.
    dump: Callable[[Campaign, Sight], T | None]
    # `load` runs after the log is verified, if the archive has the section. It may raise `Refused`.
    load: Callable[[Campaign, T], None]
    models: tuple[builtins.type[Model], ...] = ()


# No archive holds these models of a campaign. Each has its reason beside it.
LEFT_OUT = {
    Invitation: "Its token is a credential.",
    SeatKey: "It is a credential.",
    StartedCampaign: "An import counts against whoever makes it.",
    Webhook: "Its address is a credential.",
    Notice: "An import must send nothing.",
    Reminder: "The sweep plans a new one.",
    Forecast: "It can be run again.",
}
