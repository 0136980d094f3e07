"""The ruleset file, which carries house rules from one campaign to another."""

import json
import re
from typing import IO

import msgspec
from django.utils.translation import gettext as _

from insurgency.rules import Ruleset
from insurgency.text import decode
from tribes.errors import Refused

from .checking import playable
from .listings import LISTINGS

FORMAT = 1
MAX_BYTES = 1024 * 1024
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")


class _Heading(msgspec.Struct):
    """The heading is read first, so that a later format is refused as such, whatever it holds."""

    format: int
    ruleset: msgspec.Raw


class _File(msgspec.Struct):
    ruleset: Ruleset


def write_ruleset(ruleset: Ruleset) -> bytes:
    notice = _("For the GM only: this file holds the Watchers' secrets.")
    document = {"format": FORMAT, "notice": notice, "ruleset": ruleset}
    return msgspec.json.format(msgspec.json.encode(document)) + b"\n"


def read_ruleset(file: IO[bytes]) -> Ruleset:
    content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise Refused("file-too-large", _("A ruleset file can be 1 MB at most, and this one is larger."))
    if (text := decode(content)) is None:
        raise Refused("not-text", _("This is not a ruleset file: it is not text in UTF-8 or UTF-16."))
    try:
        heading = msgspec.json.decode(text, type=_Heading)
    except (msgspec.ValidationError, RecursionError):
        raise Refused(
            "not-a-ruleset", _("This is not a ruleset file. Save one from a campaign's house rules.")
        ) from None
    except msgspec.DecodeError as error:
        words = _("This is not a ruleset file, or it is damaged: %(reason)s")
        raise Refused("not-a-ruleset", words, reason=error) from None
    if heading.format != FORMAT:
        words = _("This file has format %(format)s, and this version of Insurgency reads format %(known)s.")
        raise Refused("newer-format", words, format=str(heading.format)[:20], known=FORMAT)
    try:
        ruleset = msgspec.json.decode(text, type=_File).ruleset
    except msgspec.DecodeError as error:
        raise Refused(
            "ruleset-mistake", _("The file has a mistake: %(reason)s"), reason=str(error)[:300]
        ) from None
    _require_legible_texts(ruleset)
    return playable(ruleset)


def _require_legible_texts(ruleset: Ruleset) -> None:
    entries = [entry for listing in LISTINGS for entry in listing.entries(ruleset).values()]
    for entry in (*entries, *ruleset.rules.bands):
        if not entry.name.strip() or _CONTROL.search(entry.name + getattr(entry, "description", "")):
            words = _("The entry %(name)s has a blank name, or a control character in its text.")
            raise Refused("ruleset-mistake", words, name=json.dumps(entry.name, ensure_ascii=False))
