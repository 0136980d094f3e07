from celery import shared_task

from .slices import OPENING_TASK, TASK, open_lanes, work


@shared_task(name=OPENING_TASK)
def open_forecast(forecast_id: int, wave: int) -> None:
    open_lanes(forecast_id, wave)


@shared_task(name=TASK)
def forecast(forecast_id: int, wave: int, size: int) -> None:
    work(forecast_id, wave, size)
