from typing import Any

from django.core.management.base import BaseCommand

from insurgency.host import backups


class Command(BaseCommand):
    help = "Back up the database now, and print where the copy is."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(str(backups.back_up("manual")))
