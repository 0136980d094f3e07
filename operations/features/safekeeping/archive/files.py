"""Writes an archive as JSON text, and reads one back with a clear message for each kind of damage."""

import codecs
import json

import msgspec
from django.utils.translation import gettext as _

from tribes.errors import Refused

from .document import FORMAT, Archive, Sight

# Values down to this depth get a line of their own, which puts each event on one line.
_OPEN_LEVELS = 3
_LONGEST_CAUSE = 300


def write(archive: Archive | dict[str, object]) -> str:
    return _laid_out(archive, 0) + "\n"


def _laid_out(value: object, level: int) -> str:
    if isinstance(value, msgspec.Struct) and level < _OPEN_LEVELS:
        value = msgspec.structs.asdict(value)
    if level >= _OPEN_LEVELS or not value or not isinstance(value, dict | list):
        return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()
    if isinstance(value, dict):
        ends, lines = "{}", [f"{json.dumps(key)}: {_laid_out(v, level + 1)}" for key, v in value.items()]
    else:
        ends, lines = "[]", [_laid_out(item, level + 1) for item in value]
    indent = "\n" + "  " * level
    return ends[0] + ",".join(f"{indent}  {line}" for line in lines) + indent + ends[1]


def inconsistent(cause: object) -> Refused:
    text = str(cause)
    if len(text) > _LONGEST_CAUSE:
        # The middle is cut, because the end of the message names the place.
        text = f"{text[: _LONGEST_CAUSE // 2]}…{text[-_LONGEST_CAUSE // 2 :]}"
    return Refused("archive-inconsistent", _("The archive is inconsistent. %(cause)s"), cause=text)


class _Cover(msgspec.Struct):
    """Every format has these fields. They are read first, so that a newer file is not called broken."""

    format: int
    campaign: msgspec.Raw = msgspec.Raw()
    copy: msgspec.Raw = msgspec.Raw()


def read(content: bytes) -> Archive:
    """Parse an archive, or raise `Refused` with the cause. The import checks that its parts agree."""
    try:
        content = _as_utf8(content)
        _check_cover(content)
        # PostgreSQL cannot store a NUL. Escaped backslashes are removed first, as they escape nothing.
        if rb"\u0000" in content and rb"\u0000" in content.replace(rb"\\", b""):
            raise inconsistent(_("It holds a NUL character."))
        return msgspec.json.decode(content, type=Archive)
    except msgspec.ValidationError as error:
        raise inconsistent(error) from None
    except msgspec.DecodeError as error:
        if "truncated" in str(error):
            words = _("The archive is cut short: the file ends too early. Export or copy it again.")
            raise Refused("archive-cut-short", words) from None
        raise Refused(
            "archive-damaged", _("This file is not an archive, or it is damaged: %(cause)s"), cause=error
        ) from None
    except RecursionError:
        raise Refused(
            "archive-too-deep", _("This file is not an archive: it is nested too deeply.")
        ) from None


def _as_utf8(content: bytes) -> bytes:
    """Windows adds a byte order mark to redirected output, or turns it into UTF-16."""
    try:
        # This decoder drops a last letter that is incomplete, so that the file is reported as cut short.
        text = codecs.getincrementaldecoder(json.detect_encoding(content))().decode(content)
    except UnicodeDecodeError as error:
        raise Refused(
            "not-text",
            _("This file is not an archive: it is not UTF-8 text (at byte %(place)s)."),
            place=error.start,
        ) from None
    if not text.strip():
        raise Refused("empty-file", _("The file is empty."))
    return text.encode()


def _check_cover(content: bytes) -> None:
    try:
        cover = msgspec.json.decode(content, type=_Cover)
    except msgspec.ValidationError:
        cover = None
    if cover and cover.format > FORMAT:
        raise Refused(
            "newer-format",
            _(
                "This archive has the newer format %(format)s, and this version of Insurgency reads format "
                "%(known)s. Update Insurgency to import it."
            ),
            format=cover.format,
            known=FORMAT,
        )
    if not cover or cover.format < 1 or not cover.campaign:
        raise Refused(
            "not-an-archive", _("This file is not an archive: it needs a “format” number and a “campaign”.")
        )
    if bytes(cover.copy) in map(msgspec.json.encode, (Sight.PLAYERS, Sight.SPECTATORS)):
        raise Refused(
            "reading-copy",
            _(
                "This is a player's or spectator's copy. It is for reading, and lacks the Watchers' side. "
                "Ask the GM for their archive."
            ),
        )
