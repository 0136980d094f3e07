"""Handing a side to the advisor, and taking it back."""

from django.utils.translation import gettext as _

from operations.events.campaigns import OrganiserNamed
from operations.models import Phase
from operations.state import policy
from operations.state.game import Game, acting
from tribes.errors import Refused
from tribes.models import Autopilot, Role, Seat

from .drafting import ask_for_plans
from .happenings import AutopilotChanged


def hand_over(seat: Seat, side: Role, span: Autopilot) -> None:
    with acting(seat, policy.SET_AUTOPILOT) as game:
        if not policy.speaks_for(game, seat, side):
            raise Refused("other-side", _("Only that side can hand itself to the advisor."))
        other = Role.GM if side == Role.PLAYER else Role.PLAYER
        if span == Autopilot.ALWAYS == game.campaign.autopilot(other):
            raise Refused(
                "nobody-would-play",
                _("The advisor plans every round for the other side already. Someone has to play."),
            )
        set_autopilot(game, side, span)
        ask_for_plans(game, [side])


def set_autopilot(game: Game, side: Role, span: Autopilot) -> None:
    if span == game.campaign.autopilot(side):
        return
    _store(game, side, span)
    if game.phase == Phase.PLANNING:
        # Readiness is always cleared, or the other side could tell whether the advisor added an order.
        game.seat_rows().filter(role=side).update(ready=False)
    game.record(AutopilotChanged("watchers" if side == Role.GM else "resistance", span))


def end_single_rounds(game: Game) -> None:
    for side in (Role.PLAYER, Role.GM):
        if game.campaign.autopilot(side) == Autopilot.ROUND:
            _store(game, side, Autopilot.OFF)


def _store(game: Game, side: Role, span: Autopilot) -> None:
    setattr(game.campaign, "watchers_autopilot" if side == Role.GM else "resistance_autopilot", span)


def make_organiser(seat: Seat, number: int) -> None:
    with acting(seat, policy.NAME_ORGANISER) as game:
        player = game.seat_rows().filter(number=number, role=Role.PLAYER, account__isnull=False).first()
        if player is None:
            raise Refused("no-such-seat", _("That person no longer sits at this table."))
        if game.seat_rows().filter(pk=player.pk, organiser=False).update(organiser=True):
            game.record(OrganiserNamed(player.name))
