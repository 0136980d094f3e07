from fractions import Fraction

from django.utils.translation import gettext, pgettext

from insurgency.rules import Roll


def percent(chance: Fraction | float | str | None) -> str:
    """Formats a chance in whole percent. Only what is impossible or certain reads 0% or 100%."""
    if chance is None or isinstance(chance, str):
        return ""
    part, of = (chance if isinstance(chance, Fraction) else Fraction(chance * 100) / 100).as_integer_ratio()
    whole = (200 * part + of) // (2 * of)
    number = "<1" if whole == 0 and part > 0 else ">99" if whole == 100 and part < of else str(whole)
    return gettext("%(number)s%%") % {"number": number}


def signed(number: int | str | None) -> str:
    if number is None or isinstance(number, str):
        return ""
    return f"{number:+}".replace("-", "−") if number else "0"


def written(roll: Roll) -> str:
    """Writes a roll as the reader's language does, such as +2W6 in German."""
    return str(roll).replace("d", pgettext("the letter for dice, as in 2d6", "d"))
