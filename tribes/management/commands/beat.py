from typing import Any

from django.core.management.base import BaseCommand

from insurgency.celery import app, require_redis


class Command(BaseCommand):
    help = "Run Celery beat, which queues the sweep that starts whatever is due or stuck."
    needs_database = False

    def handle(self, *args: Any, **options: Any) -> None:
        require_redis("beat")
        app.start(["beat"])
