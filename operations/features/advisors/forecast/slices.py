"""Any number of workers compute a forecast in short slices, without locking the campaign."""

import logging
import time
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from insurgency.celery import BACKGROUND, app, nudge
from insurgency.strategy.tally import Tally
from operations.models import Forecast

from .jobs import play_runs, read_tallies, write

logger = logging.getLogger(__name__)

TASK = f"{BACKGROUND}.forecast"
OPENING_TASK = f"{BACKGROUND}.open_forecast"
# A forecast has this many tasks queued at once, so it can use this many workers. Each queues its successor.
LANES = 8
SLICE_SECONDS = 0.4
FIRST_SLICE = 1
MOST_GROWTH = 30
# After this long, a slice that has not come back is redone, and a silent forecast is queued again.
PATIENCE = timedelta(seconds=20)


def set_going(forecast: Forecast) -> None:
    """Send one task that queues the others, since `nudge` stops sending for a while after a slow send."""
    nudge(app.tasks[OPENING_TASK], forecast.pk, forecast.wave)


def open_lanes(forecast_id: int, wave: int) -> None:
    for _lane in range(LANES):
        app.tasks[TASK].apply_async((forecast_id, wave, FIRST_SLICE))


def _running() -> QuerySet[Forecast]:
    return Forecast.objects.filter(state=Forecast.State.RUNNING)


def work(forecast_id: int, wave: int, size: int) -> None:
    if (taken := _take(forecast_id, size)) is None:
        return
    forecast, numbers = taken
    began = time.perf_counter()
    try:
        tallies = play_runs(forecast.job, numbers)
    except Exception:
        # A failed forecast that was left running would be tried again for ever.
        logger.exception("The forecast of campaign %s failed.", forecast.campaign_id)
        _running().filter(pk=forecast_id).update(state=Forecast.State.FAILED)
        return
    growth = min(MOST_GROWTH, SLICE_SECONDS / max(time.perf_counter() - began, 1e-6))
    _bring_back(forecast_id, numbers, tallies)
    if wave == forecast.wave:
        nudge(app.tasks[TASK], forecast_id, wave, max(1, int(len(numbers) * growth)))


@transaction.atomic
def _take(forecast_id: int, size: int) -> tuple[Forecast, range] | None:
    forecast = _running().select_for_update().defer("tallies").filter(pk=forecast_id).first()
    if forecast is None:
        return None
    now = timezone.now()
    lease = next((each for each in forecast.leases if each[2] < (now - PATIENCE).timestamp()), None)
    if lease is None:
        if not (count := min(size, forecast.runs - forecast.handed_out)):
            return None
        forecast.leases.append(lease := [forecast.handed_out, count, 0])
        forecast.handed_out += count
    lease[2], forecast.touched_at = now.timestamp(), now
    forecast.save(update_fields=["leases", "handed_out", "touched_at"])
    return forecast, range(lease[0], lease[0] + lease[1])


@transaction.atomic
def _bring_back(forecast_id: int, numbers: range, tallies: list[Tally]) -> None:
    forecast = _running().select_for_update().defer("job").filter(pk=forecast_id).first()
    # If the lease is gone, another worker has already handed in the same slice.
    if forecast is None or all(lease[0] != numbers.start for lease in forecast.leases):
        return
    for tally, earlier in zip(tallies, read_tallies(forecast.tallies), strict=False):
        tally.add(earlier)
    forecast.leases = [lease for lease in forecast.leases if lease[0] != numbers.start]
    forecast.tallies, forecast.touched_at = write(tallies), timezone.now()
    forecast.runs_done += len(numbers)
    if forecast.runs_done == forecast.runs:
        forecast.state = Forecast.State.DONE
    forecast.save(update_fields=["leases", "tallies", "touched_at", "runs_done", "state"])


def revive() -> None:
    """Restart stalled forecasts. A time in the future counts too, as the clock may have been set back."""
    now = timezone.now()
    for forecast in _running().exclude(touched_at__range=(now - PATIENCE, now + PATIENCE)).only("wave"):
        forecast.wave, forecast.touched_at = forecast.wave + 1, timezone.now()
        if _running().filter(pk=forecast.pk).update(wave=forecast.wave, touched_at=forecast.touched_at):
            set_going(forecast)
