"""Usernames match in any case, since phones capitalise the first letter."""

import re

from ..models import Account


def stored_spelling(username: str) -> str | None:
    # SQLite's iexact knows ASCII only, and would tell Özil from özil.
    alike = Account.objects.filter(username__iregex=f"^{re.escape(username)}$").order_by("pk")
    spellings = list(alike.values_list("username", flat=True))
    return username if username in spellings else next(iter(spellings), None)
