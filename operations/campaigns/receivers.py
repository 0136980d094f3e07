from typing import Any, Literal

from django.dispatch import receiver

from tribes.models import Role, Seat
from tribes.signals import seat_changed

from ..game import play
from ..planning.services import seal_if_ready
from .happenings import SeatChanged


@receiver(seat_changed)
def log_the_seat(seat: Seat, change: Literal["joined", "left", "removed"], actor: str, **_: Any) -> None:
    with play(seat.campaign_id, actor) as game:
        game.record(SeatChanged(seat.name, Role(seat.role), change))
        # The one who left may have been the last who was awaited.
        seal_if_ready(game)
