from typing import Any

from celery.signals import after_task_publish
from django.core.management.base import BaseCommand, CommandParser

from insurgency.celery import app, require_redis
from insurgency.host import heartbeat


class Command(BaseCommand):
    help = "Run Celery beat, which queues the sweep that starts whatever is due or stuck."
    needs_database = False

    def add_arguments(self, parser: CommandParser) -> None:
        heartbeat.add_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        require_redis("beat")
        if file := options["heartbeat"]:
            after_task_publish.connect(lambda **_: file.touch(), weak=False)
        app.start(["beat"])
