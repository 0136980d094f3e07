import os
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from insurgency.celery import QUEUES, app, require_redis
from insurgency.host import heartbeat


class Command(BaseCommand):
    help = "Run a Celery worker on the Redis that REDIS_URL names."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queue", choices=QUEUES, help="take tasks from this queue only; default: both")
        parser.add_argument("--processes", type=int, default=1, help="tasks run at once; default: 1")
        heartbeat.add_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        require_redis("worker")
        if options["processes"] < 1:
            raise CommandError("--processes must be at least 1.")
        if options["heartbeat"]:
            heartbeat.from_worker(options["heartbeat"])
        queues = [options["queue"]] if options["queue"] else QUEUES
        app.worker_main(
            [
                "worker",
                f"--hostname={'-'.join(queues)}-{os.getpid()}@%h",
                f"--queues={','.join(queues)}",
                f"--concurrency={options['processes']}",
                f"--pool={'prefork' if hasattr(os, 'fork') else 'threads'}",
                "--without-gossip",
                "--without-heartbeat",
                "--without-mingle",
            ]
        )
