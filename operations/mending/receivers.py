from typing import Any

from django.dispatch import receiver

from tribes.models import Account, Campaign, Role, Seat
from tribes.signals import recalling_gms, seat_changed

from ..game import play
from ..signals import sweeping
from .deleting import purge_one
from .seats import hand_over_orders, has_been_gm


@receiver(seat_changed)
def hand_over_a_leavers_orders(seat: Seat, change: str, actor: str, **_: Any) -> None:
    if change != "joined" and seat.role == Role.PLAYER:
        with play(seat.campaign_id, actor) as game:
            hand_over_orders(game, seat)


@receiver(recalling_gms)
def recall_the_gms(campaign: Campaign, account: Account, seats: list[Seat], **_: Any) -> bool:
    return has_been_gm(campaign, account, seats)


@receiver(sweeping)
def purge_deleted_campaigns(**_: Any) -> None:
    purge_one()
