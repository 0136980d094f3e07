"""Choosing which dice the table rolls by hand."""

from django.utils.translation import gettext as _

from operations.events.tabletop import RealDiceChosen
from operations.models import Phase
from operations.state import policy
from operations.state.game import acting
from tribes.errors import Refused
from tribes.models import RealDice, Seat

from .requests import request_phase


def choose_real_dice(seat: Seat, choice: RealDice) -> None:
    with acting(seat, policy.CHOOSE_DICE) as game:
        if choice == RealDice.ALL and not game.has_gm:
            raise Refused(
                "no-gm",
                _("The dice of the operations would give the Watchers away, so here the app rolls them."),
            )
        if choice == game.campaign.real_dice:
            return
        game.campaign.real_dice = choice
        game.record(RealDiceChosen(choice))
        # No button starts these phases, so a round that was waiting for typed dice would wait for ever.
        starts_itself = game.phase == Phase.EXECUTION or (
            game.phase == Phase.INSURGENCY and game.campaign.rolls_unrest_itself
        )
        if starts_itself and not game.rolls_by_hand():
            request_phase(game)
