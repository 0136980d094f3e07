"""Dice as people type them: `2D6`, `2d6+1`, `2W6`, `-D6`."""

import re
import unicodedata

from .refusal import Refusal
from .ruleset import MAX_DICE, Roll

MAX_BONUS = 1000
_LONGEST = 40
_DASHES = str.maketrans(dict.fromkeys("−‐‒–—", "-"))
_DICE = re.compile(r"([+-]?) ?([0-9]*) ?[dw] ?([0-9]+)(?: ?([+-]) ?([0-9]+))?")
_AMOUNT = re.compile(r"([+-]?) ?([0-9]+)")


def parse_roll(typed: str) -> Roll:
    """A leading minus belongs to the dice alone. A number with a sign is a fixed amount."""
    text = " ".join(unicodedata.normalize("NFKC", typed).translate(_DASHES).lower().split())
    if len(text) > _LONGEST:
        raise Refusal("not-dice")
    if amount := _AMOUNT.fullmatch(text):
        if not amount[1] and int(amount[2]):
            raise Refusal("bare-number", number=int(amount[2]))
        return Roll(0, _bonus(amount[1], amount[2]))
    dice = _DICE.fullmatch(text)
    if not dice:
        raise Refusal("not-dice")
    count, sides = int(dice[2] or 1), int(dice[3])
    if sides != 6:
        raise Refusal("not-six-sided", sides=sides)
    if count == 0:
        raise Refusal("no-dice")
    if count > MAX_DICE:
        raise Refusal("too-many-dice", count=count, limit=MAX_DICE)
    return Roll(-count if dice[1] == "-" else count, _bonus(dice[4], dice[5] or "0"))


def _bonus(sign: str | None, digits: str) -> int:
    if int(digits) > MAX_BONUS:
        raise Refusal("bonus-too-large", limit=MAX_BONUS)
    return -int(digits) if sign == "-" else int(digits)
