"""Lets the sweep act on every campaign that is being planned."""

import logging
from collections.abc import Callable

from django.db.models import F, QuerySet

from operations.models import Phase, Round
from operations.state.game import Game, play

logger = logging.getLogger(__name__)


def rounds_in_planning() -> QuerySet[Round]:
    return Round.objects.filter(
        phase=Phase.PLANNING,
        number=F("campaign__round_number"),
        campaign__ended=False,
        campaign__deleted_at=None,
        campaign__clock_held=False,
    )


def play_each(rounds: QuerySet[Round], act: Callable[[Game], None]) -> None:
    """`act` must check its condition again, since the rounds were found without a lock."""
    for campaign_id in list(rounds.values_list("campaign", flat=True)):
        try:
            with play(campaign_id) as game:
                act(game)
        except Exception:
            # One broken campaign must not stop the clocks of the others.
            logger.exception("Campaign %s: %s failed.", campaign_id, act.__name__)
