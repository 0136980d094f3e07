from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import connection

from ...mending.restoring import after_restore
from ..arguments import find_campaign


class Command(BaseCommand):
    help = "After pg_restore: tell each table, draw fresh seeds, and restart deadlines that have passed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaigns", nargs="*", metavar="CAMPAIGN", help="default: all")

    def handle(self, *args: Any, **options: Any) -> None:
        chosen = [find_campaign(text).pk for text in options["campaigns"]]
        count = after_restore(chosen or None)
        self.stdout.write(f"Campaigns with fresh seeds in {connection.settings_dict['NAME']}: {count}")
