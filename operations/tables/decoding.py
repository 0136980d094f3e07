"""A file's bytes as text."""

import codecs
import re

from django.utils.translation import gettext as _

from .grid import Unreadable

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19]|\A%PDF-")


def decode(data: bytes) -> str:
    if data.startswith(_OLD_OFFICE):
        raise Unreadable(
            _("This is an old Office file, or has a password. Save it as xlsx or CSV, without a password.")
        )
    try:
        text = data.decode(_encoding(data))
    except UnicodeDecodeError as error:
        raise _not_text() from error
    if _BINARY.search(text):
        raise _not_text()
    return text


def _not_text() -> Unreadable:
    return Unreadable(
        _("This is neither an xlsx workbook nor text in UTF-8, UTF-16 or Windows-1252. Paste the table.")
    )


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    if 8 * data.count(0) > len(data):
        # Digits and separators have a zero byte in UTF-16, and its side gives the byte order.
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # Excel's "Macintosh" and "MS-DOS" CSV give themselves away by the one umlaut in the headings.
        return next((old for old in ("mac-roman", "cp850") if "Bevölk".encode(old) in data), "cp1252")
    return "utf-8"
