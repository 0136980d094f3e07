"""Whether the Resistance has secrets yet, which decides whether a newcomer has to be let in."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from operations.events.campaigns import OrdersHandedOver
from operations.models import Move, Operation
from operations.state import policy
from operations.state.scene import Scene
from operations.state.situation import Situation
from tribes.models import Role
from tribes.viewers import Audience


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


def unvouched_teammates(scene: Scene) -> str:
    """Name a player's teammates, for as long as anyone can become one without being let in."""
    viewer, campaign = scene.viewer, scene.campaign
    if not policy.READ_PLAYERS_SECRETS(viewer) or not scene.has_gm or campaign.sandbox or campaign.ended:
        return ""
    players = {seat.pk: seat for seat in scene.seats_of(Role.PLAYER)}
    # The page reads the open plan anyway, and an order in it saves the search for other secrets.
    if scene.in_planning and not campaign.put_away and any(d.changed_by_id in players for d in scene.drafts):
        return ""
    teammates = [seat.name for seat in players.values() if seat.account_id and seat != viewer.seat]
    return get_text_list(teammates, _("and")) if teammates and not has_secrets(scene) else ""
