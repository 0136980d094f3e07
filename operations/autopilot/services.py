"""Handing a side to the advisor, and taking it back."""

from django.utils.translation import gettext as _

from tribes.errors import Refused
from tribes.models import Autopilot, Role, Seat

from ..game import Game, play
from ..mending.services import require_same_seat
from ..models import Phase
from .drafting import ask_for_plans
from .happenings import AutopilotChanged, OrganiserNamed


def hand_over(seat: Seat, side: Role, span: Autopilot) -> None:
    with play(seat.campaign_id, seat) as game:
        game.require_running()
        require_same_seat(game, seat)
        if not speaks_for(seat, side, game.seats().filter(role=Role.PLAYER).exists()):
            raise Refused(_("Only that side can hand itself to the advisor."))
        other = Role.GM if side == Role.PLAYER else Role.PLAYER
        if span == Autopilot.ALWAYS == game.campaign.autopilot(other):
            raise Refused(_("The advisor plans every round for the other side already. Someone has to play."))
        set_autopilot(game, side, span)
        ask_for_plans(game, [side])


def speaks_for(seat: Seat, side: Role, has_players: bool) -> bool:
    """The GM speaks for the Resistance only at an empty table."""
    return seat.role == side or (seat.role == Role.GM and not has_players)


def set_autopilot(game: Game, side: Role, span: Autopilot) -> None:
    if span == game.campaign.autopilot(side):
        return
    _store(game, side, span)
    if game.phase == Phase.PLANNING:
        # Always, not only if the advisor adds an order: that would tell the other side whether it did.
        game.seats().filter(role=side).update(ready=False)
    game.record(AutopilotChanged("watchers" if side == Role.GM else "resistance", span))


def end_single_rounds(game: Game) -> None:
    for side in (Role.PLAYER, Role.GM):
        if game.campaign.autopilot(side) == Autopilot.ROUND:
            _store(game, side, Autopilot.OFF)


def _store(game: Game, side: Role, span: Autopilot) -> None:
    setattr(game.campaign, "watchers_autopilot" if side == Role.GM else "resistance_autopilot", span)


def make_organiser(seat: Seat, number: int) -> None:
    with play(seat.campaign_id, seat) as game:
        if not game.seats().filter(pk=seat.pk, organiser=True).exists():
            raise Refused(_("Only an organiser can name another."))
        player = game.seats().filter(number=number, role=Role.PLAYER, account__isnull=False).first()
        if player is None:
            raise Refused(_("That person no longer sits at this table."))
        if game.seats().filter(pk=player.pk, organiser=False).update(organiser=True):
            game.record(OrganiserNamed(player.name))
