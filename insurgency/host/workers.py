"""Celery inside the web server's process: a worker thread for each queue, and beat."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Thread
from typing import Any

from celery.beat import EmbeddedService
from celery.worker import state

from insurgency.celery import QUEUES, app, make_app

FINISH_SECONDS = 5


def _worker(queue: str) -> Any:
    # Which queues to consume is a setting of the app, so each worker needs an app of its own.
    own_app: Any = make_app()
    return own_app.WorkController(
        hostname=f"{queue}@embedded",
        queues=[queue],
        pool="solo",
        concurrency=1,
        use_eventloop=False,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )


def _run(worker: Any) -> None:
    worker.app.set_current()
    worker.start()


@contextmanager
def embedded_workers() -> Iterator[list[Thread]]:
    """At the end, running tasks may briefly go on. One cut short rolls back, and the sweep redoes it."""
    workers = {f"worker-{queue}": _worker(queue) for queue in QUEUES}
    threads = [Thread(target=_run, args=[workers[name]], name=name, daemon=True) for name in workers]
    for thread in threads:
        thread.start()
    try:
        yield threads
    finally:
        for worker in workers.values():
            # Celery's shutdown is safe only in the worker's own thread, so it exits there between two tasks.
            worker.consumer.call_soon(sys.exit)
        deadline = time.monotonic() + FINISH_SECONDS
        while state.active_requests and time.monotonic() < deadline:
            time.sleep(0.05)


@contextmanager
def embedded_beat() -> Iterator[None]:
    # Unless it is given the scheduler, embedded beat keeps a file in the working directory.
    beat: Any = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    beat.start()
    try:
        yield
    finally:
        beat.service.stop()
