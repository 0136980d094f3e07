from celery import shared_task

from .slices import TASK, work


@shared_task(name=TASK)
def forecast(forecast_id: int, wave: int, size: int) -> None:
    work(forecast_id, wave, size)
