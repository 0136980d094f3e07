from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import connection, transaction

from operations.features.safekeeping.restoring.carrying import close_links, sign_everyone_out
from operations.features.safekeeping.restoring.services import after_restore
from operations.management.arguments import find_campaign
from tribes.models import Campaign


class Command(BaseCommand):
    help = "After pg_restore: revoke every link and session, draw fresh seeds, and tell each table."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaigns", nargs="*", metavar="CAMPAIGN", help="default: all")

    def handle(self, *args: Any, **options: Any) -> None:
        chosen = [find_campaign(text).pk for text in options["campaigns"]]
        with transaction.atomic():
            # Only the replaced database knew which access was revoked since the backup, so all of it ends.
            sign_everyone_out()
            close_links(chosen or Campaign.objects.values_list("pk", flat=True))
            count = after_restore(chosen or None)
        self.stdout.write(f"Campaigns with fresh seeds in {connection.settings_dict['NAME']}: {count}")
