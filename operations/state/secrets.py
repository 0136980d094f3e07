"""Whether the Resistance has secrets yet, which decides whether a newcomer has to be let in."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from operations.events.campaigns import OrdersHandedOver
from operations.models import Move, Operation
from tribes.models import Role
from tribes.viewers import Audience

from .situation import Situation


def has_secrets(now: Situation, since: datetime | None = None) -> bool:
    """Say whether the players can read an order, a remark or a story that the GM cannot.

    With `since`, only what was written after that moment counts.
    """
    campaign = now.campaign

    def any_of(rows: QuerySet[Any], at: str = "at") -> bool:
        rows = rows.filter(**{f"{at}__gt": since}) if since else rows
        return (rows.exclude(campaign.is_put_away(at)) if campaign.put_away else rows).exists()

    orders = Operation.objects.filter(round__campaign=campaign).exclude(changed_by__role=Role.GM)
    return (
        any_of(orders, "changed_at")
        or any_of(Move.objects.filter(round__campaign=campaign, by__isnull=False))
        or any_of(campaign.remarks.filter(room=Audience.PLAYERS))
        or any_of(now.events().filter(audience=Audience.PLAYERS).exclude(kind=OrdersHandedOver.kind))
    )
