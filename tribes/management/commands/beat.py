from typing import Any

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
        if options["heartbeat"]:
            heartbeat.from_beat(options["heartbeat"])
        app.start(["beat"])
