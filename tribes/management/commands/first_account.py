from typing import Any

from django.core.management.base import BaseCommand, CommandError

from insurgency.host.address import site_url
from tribes.accounts.first import first_account_path


class Command(BaseCommand):
    help = "Print the one-time link that creates the first account."

    def handle(self, *args: Any, **options: Any) -> str:
        path = first_account_path()
        if path is None:
            raise CommandError(
                "The first account exists already. Others join by invitation; "
                "`changepassword USERNAME` resets a forgotten password."
            )
        return site_url() + path
