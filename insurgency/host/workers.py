"""Celery inside the web server's process: a worker thread for each queue, and beat."""

import threading
import time
from typing import Any

from celery import beat as celery_beat
from celery.worker import state

from insurgency.celery import QUEUES, app, make_app

FINISH_SECONDS = 5


def _leave() -> None:
    raise SystemExit


class _Worker(threading.Thread):
    def __init__(self, queue: str) -> None:
        super().__init__(name=f"worker-{queue}", daemon=True)
        self.queue = queue
        self.built = threading.Event()
        self.controller: Any = None

    def run(self) -> None:
        # Which queues to consume is a setting of the app, so each worker needs an app of its own.
        own_app: Any = make_app()
        own_app.set_current()
        try:
            self.controller = own_app.WorkController(
                hostname=f"{self.queue}@embedded",
                queues=[self.queue],
                pool="solo",
                concurrency=1,
                use_eventloop=False,
                without_gossip=True,
                without_heartbeat=True,
                without_mingle=True,
            )
        finally:
            self.built.set()
        self.controller.start()

    def ask_to_leave(self) -> None:
        # Celery's shutdown is safe only in the worker's own thread, so `_leave` runs there between two tasks.
        if self.controller:
            self.controller.consumer.call_soon(_leave)


class EmbeddedWorkers:
    def __init__(self, *, beat: bool = True) -> None:
        self.workers = [_Worker(queue) for queue in QUEUES]
        self.beat: Any = None
        if beat:
            # Unless it is given the scheduler, embedded beat keeps a file in the working directory.
            self.beat = celery_beat.EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)

    def start(self) -> None:
        for worker in self.workers:
            worker.start()
            worker.built.wait()
            if worker.controller is None:
                raise RuntimeError(f"The worker for the {worker.queue} queue could not be started.")
        if self.beat:
            self.beat.start()

    def stop(self) -> None:
        """Lets running tasks finish, briefly. One that is cut short rolls back, and the sweep redoes it."""
        if self.beat:
            self.beat.service.stop()
        for worker in self.workers:
            worker.ask_to_leave()
        deadline = time.monotonic() + FINISH_SECONDS
        while state.active_requests and time.monotonic() < deadline:
            time.sleep(0.05)

    def join(self) -> None:
        for worker in self.workers:
            worker.join()
