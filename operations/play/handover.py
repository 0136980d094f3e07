"""What changes hands at the table: a departed player's orders, and the GM's seat."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Min, Q
from django.utils.translation import gettext as _

from operations.events.campaigns import GmSeatHandedOver, OrdersHandedOver, SeatChanged
from operations.events.log import every
from operations.events.phases import UnrestRolled
from operations.models import Operation, Phase
from operations.state import policy
from operations.state.game import Game, acting
from tribes.errors import Refused
from tribes.models import Account, Campaign, Role, Seat

from .keys import revoke_keys_of


@dataclass(frozen=True)
class Candidate:
    seat: Seat
    # `bar` says why this seat cannot become the GM now, and is blank if it can.
    bar: str


def first_unsealed_round(number: int, phase: Phase) -> int:
    return number if not phase.is_sealed else number + 1


def hand_over_orders(game: Game, seat: Seat) -> None:
    unsealed = first_unsealed_round(game.number, game.phase)
    orders = Operation.objects.filter(
        round__campaign=game.campaign, round__number__gte=unsealed, changed_by=seat
    )
    if count := orders.count():
        game.record(OrdersHandedOver(seat.name, count))


def _open_since(campaign: Campaign, phase: Phase) -> datetime | None:
    """Return when planning first opened for a round that is not sealed now, even if that was undone.

    This reads the public log and not the drafts, or it would tell the GM whether there are any.
    """
    unsealed = first_unsealed_round(campaign.round_number, phase)
    opened = campaign.events.filter(kind=UnrestRolled.kind, round__gte=unsealed)
    since: datetime | None = opened.aggregate(since=Min("at"))["since"]
    return since


def candidates(campaign: Campaign, phase: Phase) -> list[Candidate]:
    insiders = set()
    if since := _open_since(campaign, phase):
        players = campaign.seats.filter(Q(left_at=None) | Q(left_at__gte=since), role=Role.PLAYER)
        insiders = set(players.values_list("account", flat=True))
    bar = _("Has had sight of a Resistance plan that is still open. This ends when that plan is sealed.")
    others = campaign.seats.filter(left_at=None, account__isnull=False).exclude(role=Role.GM)
    return [Candidate(seat, bar if seat.account_id in insiders else "") for seat in others]


def has_been_gm(campaign: Campaign, account: Account, seats: list[Seat]) -> bool:
    """This asks the log, which outlasts a handover or an import, and knows people by name or seat."""
    log = campaign.events.all()
    handovers = every(log, GmSeatHandedOver)
    names = [change.name for change in every(log, SeatChanged) if change.role == Role.GM]
    names += [name for handover in handovers for name in (handover.before, handover.after)]
    numbers = {handover.seat for handover in handovers}
    return str(account).casefold() in map(str.casefold, names) or any(s.number in numbers for s in seats)


def hand_over_gm_seat(gm: Seat, number: int) -> Seat:
    """The old GM knows the Watchers' secrets, so they stay on only as a spectator."""
    with acting(gm, policy.HAND_OVER) as game:
        heir = next((c for c in candidates(game.campaign, game.phase) if c.seat.number == number), None)
        if heir is None:
            raise Refused("no-such-seat", _("That person no longer sits at this table."))
        if heir.bar:
            words = _(
                "%(name)s has had sight of a Resistance plan that is still open, and cannot be the GM yet."
            )
            raise Refused("has-seen-the-plan", words, name=heir.seat.name)
        game.seat_rows().filter(pk=gm.pk).update(role=Role.SPECTATOR, ready=False, organiser=False)
        game.seat_rows().filter(pk=heir.seat.pk).update(
            role=Role.GM, ready=False, organiser=False, waiting=False
        )
        revoke_keys_of(gm, heir.seat)
        game.record(GmSeatHandedOver(gm.name, heir.seat.name, heir.seat.role == Role.PLAYER, gm.number))
        return heir.seat
