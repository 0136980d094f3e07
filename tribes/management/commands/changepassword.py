from typing import Any

from axes.utils import reset as lift_lockout
from django.contrib.auth.management.commands import changepassword
from django.core.management.base import CommandError

from tribes.accounts.names import stored_spelling


class Command(changepassword.Command):
    help = "Set an account's password, and lift its lockout."

    def handle(self, *args: Any, **options: Any) -> str | None:
        typed = options["username"]
        if not typed:
            raise CommandError("Name the account: changepassword USERNAME")
        username = stored_spelling(typed) or typed
        done = super().handle(*args, **{**options, "username": username})
        lift_lockout(username=username)
        return done
