"""Every Celery task. Their names stay as they are, since a queue can hold them across an upgrade."""

import logging

from celery import shared_task

from insurgency.host.stored import stored
from operations.features.advisors.autopilot.drafting import make_plans
from operations.features.advisors.forecast import slices
from operations.features.by_post.notices import courier
from operations.features.by_post.notices.outbox import DELIVER
from operations.play.requests import AUTOPILOT_TASK, TASKS, run_request
from operations.wiring import SWEEPS

logger = logging.getLogger(__name__)

for phase_task in TASKS.values():
    shared_task(name=phase_task)(run_request)
shared_task(name=AUTOPILOT_TASK)(make_plans)
shared_task(name=slices.OPENING_TASK)(slices.open_lanes)
shared_task(name=slices.TASK)(slices.work)


@shared_task(name=DELIVER)
def deliver_notices() -> None:
    courier.deliver()


@shared_task(name="operations.sweep")
def sweep() -> None:
    if stored().moved_to:
        return  # Deadlines and notices belong to the new server now.
    for each in SWEEPS:
        try:
            each()
        except Exception:
            # One failure must not hold up the others.
            logger.exception("The sweep's %s failed.", each.__name__)
