"""The reasons of a key event's corrections: stored untranslated, and read in each reader's language."""

import re

from django.utils.translation import gettext, gettext_noop

from tribes.names import in_every_language

# Everyone reads this one, so it says nothing that the GM wrote.
PUBLIC_REASON = gettext_noop("A turn in the story.")
SECRET_REASON = gettext_noop("The key event “%(title)s”.")


def in_readers_language(reason: str) -> str:
    """A log may hold them in any language. What the GM typed stays as it is."""
    if reason in in_every_language(PUBLIC_REASON):
        return gettext(PUBLIC_REASON)
    for sentence in in_every_language(SECRET_REASON):
        if found := re.fullmatch(re.escape(sentence).replace(re.escape("%(title)s"), "(.*)"), reason):
            return gettext(SECRET_REASON) % {"title": found[1]}
    return reason
