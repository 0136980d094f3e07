"""The Celery app is made here. Work is stored in the database, and a message only tells a worker to look."""

import logging
import os
import ssl
import sys
import threading
import time
from typing import Any

from celery import Celery, Task
from celery.app.amqp import AMQP
from django.conf import settings
from django.db import transaction
from kombu import Connection

from insurgency.errors import HostError

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "insurgency.settings")

logger = logging.getLogger(__name__)

PHASES = "phases"
BACKGROUND = "background"
QUEUES = (PHASES, BACKGROUND)
SWEEP_SECONDS = 5
PUBLISH_SECONDS = 1.0
QUIET_SECONDS = 5.0
RECONNECT_SECONDS = 4


class _EagerConnection(Connection):
    """Caps the pause between reconnections. Celery lets it grow to 30 s, which would stall a round."""

    def ensure_connection(self, *args: Any, **kwargs: Any) -> Any:
        return super().ensure_connection(*args, **{"interval_max": RECONNECT_SECONDS, **kwargs})


class _Messaging(AMQP):
    Connection = _EagerConnection


def _configuration() -> dict[str, Any]:
    over_redis = {"socket_timeout": 10, "socket_connect_timeout": 5, "socket_keepalive": True}
    over_tls = settings.REDIS_URL.lower().startswith("rediss:")
    return {
        "broker_url": settings.REDIS_URL or "memory://localhost/",
        # By default Celery accepts any certificate.
        "broker_use_ssl": over_tls and {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True},
        "broker_transport_options": over_redis if settings.REDIS_URL else {"polling_interval": 0.05},
        "broker_connection_retry_on_startup": True,
        "broker_connection_max_retries": None,
        "task_default_queue": PHASES,
        "task_queues": {name: {"exchange": name, "routing_key": name} for name in QUEUES},
        # Slow tasks have names that start with "background.", so that they never hold up a phase.
        "task_routes": {f"{BACKGROUND}.*": {"queue": BACKGROUND}},
        "task_ignore_result": True,
        "worker_prefetch_multiplier": 1,
        "worker_enable_remote_control": False,
        "worker_hijack_root_logger": False,
        "beat_scheduler": "insurgency.host.beat:SteadyScheduler",
        "beat_schedule": {
            # Sweeps expire, so that those queued while no worker ran do not all run afterwards.
            "sweep": {"task": "operations.sweep", "schedule": SWEEP_SECONDS, "options": {"expires": 30}},
        },
    }


def make_app() -> Celery:
    """Celery's Django support closes connections around every task, so workers outlive a database restart."""
    search_path = sys.path.copy()
    made = Celery("insurgency", set_as_current=False, amqp=_Messaging)
    # Celery puts the working directory first on the path, where any stray file could shadow a module.
    sys.path[:] = search_path
    made.add_defaults(_configuration)
    made.autodiscover_tasks(["operations"])
    return made


app = make_app()
app.set_default()


def require_redis(command: str) -> None:
    """Refuses a command that needs Redis when none is set, as a queue in memory serves one process."""
    if not settings.REDIS_URL:
        raise HostError(f"`{command}` needs REDIS_URL. To run everything without Redis, use `serve`.")


class _Publisher:
    """Sends a message within a second or not at all, and after a failure stops trying for a while."""

    def __init__(self) -> None:
        self.quiet_until = 0.0

    def publish(self, task: "Task[Any, Any]", args: tuple[object, ...]) -> None:
        if not settings.REDIS_URL:
            # The in-memory queue is never unreachable, so it needs no time limit.
            task.apply_async(args)
            return
        if time.monotonic() < self.quiet_until:
            return
        sent = threading.Event()
        # Socket timeouts add up and do not cover name look-ups, so only a thread can bound the wait.
        sender = threading.Thread(target=self._send, args=(task, args, sent), name="nudge", daemon=True)
        sender.start()
        sender.join(PUBLISH_SECONDS)
        if not sent.is_set():
            self.quiet_until = time.monotonic() + QUIET_SECONDS

    def _send(self, task: "Task[Any, Any]", args: tuple[object, ...], sent: threading.Event) -> None:
        options = {"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}
        try:
            with app.connection_for_write(transport_options=options) as connection:
                task.apply_async(args, producer=app.amqp.Producer(connection), retry=False)
                sent.set()
        except Exception as error:
            logger.warning("Could not queue %s, so it is left to the sweep: %s", task.name, error)


_publisher = _Publisher()


def nudge(task: "Task[Any, Any]", *args: object) -> None:
    """Queues a task once the transaction commits. If the queue is unreachable, the sweep starts it later."""
    transaction.on_commit(lambda: _publisher.publish(task, args))
