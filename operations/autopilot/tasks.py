from celery import shared_task

from ..phases.requests import AUTOPILOT_TASK
from .drafting import make_plans


@shared_task(name=AUTOPILOT_TASK)
def autopilot(campaign_id: int) -> None:
    make_plans(campaign_id)
