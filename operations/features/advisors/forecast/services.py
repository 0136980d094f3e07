"""Starting or cancelling a forecast records no event, so the players cannot tell."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from insurgency.strategy.simulation import Styles
from operations.events.endings import on_offer
from operations.features.setting_up.houserules.reading.rulesets import adopted_ruleset, draft_ruleset
from operations.models import Forecast
from operations.state import policy
from operations.state.game import Game, acting
from tribes.errors import Refused
from tribes.models import Campaign, Seat

from .jobs import Job, start_from, write
from .slices import set_going


def job_for(game: Game, styles: Styles, rounds: int, seed: int, compare: bool) -> Job:
    if not game.capacity:
        raise Refused(
            "watchers-broken", _("The Watchers are broken already, so there is nothing to forecast.")
        )
    if game.is_running and (offers := on_offer(game.events(), game.ruleset.endings)):
        words = _("The ending “%(ending)s” is reached and on offer. To look beyond it, choose to play on.")
        raise Refused("ending-on-offer", words, ending=offers[0].title)
    rulesets = [adopted_ruleset(game.campaign)]
    if compare:
        if (draft := draft_ruleset(game.campaign)) is None:
            raise Refused("no-draft", _("There is no draft of the house rules to compare."))
        rulesets.append(draft)
    return Job(start_from(game, game.ruleset, game.capacity), tuple(rulesets), styles, rounds, seed)


def require_none_running(campaign: Campaign, stirring_within: timedelta | None = None) -> None:
    running = Forecast.objects.filter(campaign=campaign, state=Forecast.State.RUNNING)
    if stirring_within:
        running = running.filter(touched_at__gt=timezone.now() - stirring_within)
    if running.exists():
        raise Refused(
            "forecast-running", _("A forecast is running for this campaign. Wait for it, or cancel it first.")
        )


def start_forecast(
    seat: Seat, styles: Styles, runs: int, rounds: int, seed: int, compare: bool = False
) -> None:
    with acting(seat, policy.FORECAST) as game:
        require_none_running(game.campaign)
        job = job_for(game, styles, rounds, seed, compare)
        # The forecast gets a new row, so that a slice of the old one that is still running cannot add to it.
        Forecast.objects.filter(campaign=game.campaign).delete()
        set_going(Forecast.objects.create(campaign=game.campaign, job=write(job), runs=runs))


def cancel_forecast(seat: Seat) -> None:
    with acting(seat, policy.FORECAST) as game:
        running = Forecast.objects.filter(campaign=game.campaign, state=Forecast.State.RUNNING)
        running.update(state=Forecast.State.CANCELLED)
