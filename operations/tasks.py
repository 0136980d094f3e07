"""The four phases as Celery tasks, and the sweep that starts whatever is due or stuck."""

from celery import shared_task

from .models import Phase
from .phases.requests import TASKS, nudge_overdue, run_request
from .signals import sweeping
from .subjects import subject_modules


@shared_task(name=TASKS[Phase.INSURGENCY])
def insurgency(request_id: int) -> None:
    run_request(request_id)


@shared_task(name=TASKS[Phase.PLANNING])
def planning(request_id: int) -> None:
    run_request(request_id)


@shared_task(name=TASKS[Phase.EXECUTION])
def execution(request_id: int) -> None:
    run_request(request_id)


@shared_task(name=TASKS[Phase.RECORDS])
def record_keeping(request_id: int) -> None:
    run_request(request_id)


@shared_task(name="operations.sweep")
def sweep() -> None:
    nudge_overdue()
    # One subject's failure is logged, and must not hold up the others.
    sweeping.send_robust(None)


subject_modules("tasks")
