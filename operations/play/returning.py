"""Being away and coming back, and a leader's answer to a teammate who has ordered their cell."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import PLAYERS_CELL
from operations.models.orders import WrittenOrder
from operations.state import policy
from operations.state.ballot import aim_of
from operations.state.game import Game, acting
from tribes.errors import Refused
from tribes.models import Role, Seat
from tribes.viewers import Audience

from .moves import take_answers
from .planning import give_order, seal_if_ready
from .reviewing import orders_of
from .voting import vote

LONGEST_ABSENCE = timedelta(days=366)


def be_away(seat: Seat, back_on: date | None) -> None:
    """The player is awaited again from the start of that day, in their time zone. None means now."""
    with acting(seat, policy.BE_AWAY) as game:
        today = timezone.localdate()
        if back_on and not today < back_on <= today + LONGEST_ABSENCE:
            raise Refused("bad-date", _("Choose a day between tomorrow and a year from now."))
        until = back_on and timezone.make_aware(datetime.combine(back_on, time()))
        game.seat_rows().filter(pk=seat.pk).update(away_until=until)
        game.touch(Audience.ALL)
        seal_if_ready(game)


def catch_up(seat: Seat) -> datetime:
    """Note that the player is looking at the game now, and return when they last did."""
    with acting(seat, policy.CATCH_UP) as game:
        row = game.seat_rows().filter(pk=seat.pk)
        looked, joined = row.values_list("looked_at", "joined_at").get()
        row.update(looked_at=timezone.now())
        return max(looked or joined, joined)


def keep_their_orders(seat: Seat, round_number: int, cells: Sequence[str] | None = None) -> None:
    """Accept the orders that teammates have given these cells, or all of this player's."""
    with acting(seat, policy.VOTE, round_number) as game:
        take_answers(game, seat, cells)


def put_back(seat: Seat, round_number: int, cells: Sequence[str] | None = None) -> None:
    """Restore the player's own orders for these cells, or for all. For the mission, restore their vote."""
    with acting(seat, policy.VOTE, round_number) as game:
        led = set(game.campaign.cells.filter(leader=seat.number, lost_in=None).values_list("key", flat=True))
        for cell, own in take_answers(game, seat, cells).items():
            if cell == PLAYERS_CELL:
                vote(seat, round_number, own.order)
            elif cell in led:
                order = _restored(game, cell, own.order)
                give_order(seat, round_number, Role.PLAYER, order, standing=own.standing or None)


def _restored(game: Game, cell: str, own: WrittenOrder | None) -> WrittenOrder:
    """The cell rejoins those of its companions that are still at the same task."""
    if own is None:
        return WrittenOrder("", "", (cell,))
    for order in orders_of(game, Role.PLAYER):
        if aim_of(order) == aim_of(own) and set(order.cells) & set(own.cells) - {cell}:
            return replace(order, cells=tuple(sorted({*order.cells, cell})))
    return replace(own, cells=(cell,))
