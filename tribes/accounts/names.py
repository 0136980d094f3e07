"""Usernames match in any case, since phones capitalise the first letter."""

import re
import unicodedata

from ..models import Account

MAX_USERNAME = 30


def tidy_name(typed: str) -> str:
    """Tidies a name and removes invisible characters, by which one name could pass for another."""
    visible = (sign for sign in " ".join(typed.split()) if sign.isprintable())
    return " ".join(unicodedata.normalize("NFKC", "".join(visible)).split())[:MAX_USERNAME]


def _in_any_case(letter: str) -> str:
    cases = {case for case in (letter, letter.lower(), letter.upper()) if len(case) == 1}
    return f"[{''.join(sorted(cases))}]" if len(cases) > 1 else re.escape(letter)


def stored_spelling(username: str) -> str | None:
    # `iexact` tells Özil from özil on SQLite and in some PostgreSQL locales, so a regex lists the cases.
    alike = Account.objects.filter(username__regex=f"^{''.join(map(_in_any_case, username))}$")
    spellings = list(alike.order_by("pk").values_list("username", flat=True))
    return username if username in spellings else next(iter(spellings), None)
