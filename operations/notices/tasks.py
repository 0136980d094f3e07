from celery import shared_task

from .courier import Courier
from .outbox import DELIVER


@shared_task(name=DELIVER)
def deliver_notices() -> None:
    Courier().run()
