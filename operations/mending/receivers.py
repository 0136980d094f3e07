from typing import Any

from django.dispatch import receiver

from tribes.models import Role, Seat
from tribes.signals import seat_changed

from ..game import play
from ..signals import sweeping
from .deleting import purge_one
from .seats import hand_over_orders


@receiver(seat_changed)
def hand_over_a_leavers_orders(seat: Seat, change: str, actor: str, **_: Any) -> None:
    if change != "joined" and seat.role == Role.PLAYER:
        with play(seat.campaign_id, actor) as game:
            hand_over_orders(game, seat)


@receiver(sweeping)
def purge_deleted_campaigns(**_: Any) -> None:
    purge_one()
