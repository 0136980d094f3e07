import re
from decimal import Decimal

from django.utils.translation import gettext as _

from insurgency.rules.ruleset import MAX_CELLS, MAX_INSURGENCY, MAX_POPULATION

from .grid import Unreadable, shortened
from .words import Measure, label

HIGHEST: dict[Measure, int] = {"population": MAX_POPULATION, "insurgency": MAX_INSURGENCY, "cells": MAX_CELLS}

_BLANK = re.compile(r"[-–—−]*|n/?a|k\. ?a\.|none|keine", re.IGNORECASE)
_FIGURE = re.compile(r"['(~≈]?[+−–-]? ?[.,]?\d|=.")
_SIGNS = str.maketrans("−–‑’", "---'")
_ARROW = re.compile(r"[\d .,%]+(?:→|⇒|➔|➜|-{1,2}>|=>) ?(.+)")
# A bare number in brackets is not dropped as a remark, since it could be the old value or the new one.
_REMARK = re.compile(r"(.+?) ?(?:\((?![\d ]+\))[^()]*\)|[*†↑↓▲▼]+)")
_UNITS: dict[Measure, re.Pattern[str]] = {
    "population": re.compile(r"(.+?) ?(?:members|mitglieder)", re.IGNORECASE),
    "insurgency": re.compile(r"(.+?) ?(?:%|/ ?100)"),
    "cells": re.compile(r"(.+?) ?(?:(?:/|of|von) ?\d+|\(\d+\)|cells?|zellen?)", re.IGNORECASE),
}
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
# Pasting a struck-out old value leaves two numbers with a space between. After a single digit, or before a
# leading zero, that space separates thousands instead.
_OLD_AND_NEW = re.compile(r"\d{2,} ?%? [1-9]\d*|\d ?%? (?:\d{1,2}|[1-9]\d{3,})|\d+ ?%? 0")
_GROUPED = re.compile(r"([+-]?\d{1,3}([ ',.])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d+)?")
_DECIMAL = re.compile(r"[+-]?\d+(?:[.,]\d*)?(?:[eE][+-]?\d{1,2})?")


def is_blank(text: str) -> bool:
    return bool(_BLANK.fullmatch(text))


def is_figure(text: str) -> bool:
    """Say whether the text was meant as a number, even an invalid one."""
    return bool(_FIGURE.match(text))


def is_change(text: str) -> bool:
    return bool(_ARROW.fullmatch(text))


def read_value(measure: Measure, text: str) -> int:
    about = {"measure": label(measure), "text": shortened(text), "highest": HIGHEST[measure]}
    if is_blank(text):
        if measure == "cells":
            return 0
        raise Unreadable(_("%(measure)s is missing.") % about)
    if text.startswith("="):
        raise Unreadable(
            _("%(measure)s is the formula “%(text)s”, with no saved result. Type the number.") % about
        )
    digits = text.translate(_SIGNS).removeprefix("'")
    for dressing in (_ARROW, _REMARK, _UNITS[measure]):
        if found := dressing.fullmatch(digits):
            digits = found[1]
    if _EITHER_WAY.fullmatch(digits):
        raise Unreadable(
            _("%(measure)s “%(text)s” could be thousands or a decimal. Write it without the separator.")
            % about
        )
    if _OLD_AND_NEW.fullmatch(digits):
        raise Unreadable(
            _("%(measure)s “%(text)s” could be an old value beside a new one. Write one, with no space.")
            % about
        )
    if grouped := _GROUPED.fullmatch(digits):
        digits = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
    number = Decimal(digits.replace(",", ".")) if _DECIMAL.fullmatch(digits) else None
    if number is None or number != number.to_integral_value():
        raise Unreadable(_("%(measure)s “%(text)s” is not a whole number.") % about)
    if not 0 <= number <= HIGHEST[measure]:
        raise Unreadable(_("%(measure)s is %(text)s, but must be from 0 to %(highest)s.") % about)
    return int(number)
