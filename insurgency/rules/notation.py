"""Dice as people type them: `9+2d6`, `1d20 - 1d6`, `2W6`, `d66`, `4d6k3`, `8d6>=5`, `2d6 for the fence`."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from .dice import Faces
from .refusal import Refusal
from .ruleset import MAX_DICE, Roll

MAX_BONUS = 1000
MAX_SIDES = 100
LONGEST = 200
_SIGNS = str.maketrans(dict.fromkeys("−‐‒–—", "-") | {"≥": ">=", "≤": "<="})
_COMMAND = re.compile(r"\A[/!]r(?:oll)? ", re.IGNORECASE)
# A space may stand before "k3" but not before "d3", where it would be a sum that lacks its sign.
_TERM = re.compile(
    r"""(?P<sign>[+-])?\ ?(?:
        (?P<count>[0-9]*)\ ?[dwt]\ ?(?P<sides>[0-9]+|%)(?:
            (?P<choice>\ ?[kd][hl]|\ ?k(?=\ ?[0-9])|d(?=[0-9]))(?:\ ?(?P<chosen>[0-9]+))?
            |\ ?(?P<test>[<>]?=)\ ?(?P<target>[0-9]+)
        )?
        |(?P<number>[0-9]+)
    )(?![^\ +:,#(-])\ ?""",
    re.IGNORECASE | re.VERBOSE,
)
_ADVANTAGE = re.compile(
    r"\(?(?:with |mit )?(?:(?P<high>adv|advantage|vorteil)|dis|disadv|disadvantage|nachteil)\b[.):, ]*",
    re.IGNORECASE,
)
_EXTREME = r"(?:highest|lowest|higher|lower|best|worst|(?:höchst|niedrigst|best|schlechtest)e[nrs]?)"
# These words would change the result in another roller or at a table, so they are never just a label.
_ANOTHER_RESULT = re.compile(
    rf"""^\(?(?:[!<>=^÷]
        |(?:[lhk]|kh|kl|dh|dl|r|ro|rr|e|x|cs|cf|mi|ma|min|max)\ ?(?:[<>=]*[0-9]+\b|$)
        |(?:plus|minus|times|mal|geteilt|divided|twice|zweimal|doubled?|doppelt|verdoppelt|half|halved
            |halbiert|explod(?:e|es|ing)|explodier\w+|acc|accuracy|diff|dis|{_EXTREME})\b)
    |\b(?:adv|advantage|disadv|disadvantage|vorteil|nachteil|re-?roll\w*|neu\ würfeln|k[hl]?[0-9]+|d[hl][0-9]+
        |(?:keep|drop|take|discard|ignore|count|behalte|streiche|ohne)\w*\ (?:(?:the|den|die)\ )?
            (?:[0-9]+|one|two|three|high|low|sixes|ones|successes|{_EXTREME})
        |{_EXTREME}\ (?:[0-9]+|streichen|behalten|zählt|zählen|weg)
        |[0-9]*[dw](?:4|6|8|10|12|20|66|100))\b
    |(?:\+\ ?|(?<!\w)-)[0-9]+\b""",
    re.IGNORECASE | re.VERBOSE,
)
# Text that looks like more of the sum is a typing mistake, so it is not accepted as a label.
_LABEL = re.compile(
    r"(?:(?:[:,#] ?|- )(?![0-9]))?((?:[0-9]+(?:st|nd|rd|th)\b|(?![+*/×0-9,-]|x ?[0-9]|[dwt] ?[0-9%]).).*)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Term:
    """Dice of one kind that are rolled together."""

    count: int
    sides: int
    sign: int = 1
    # The term keeps this many of its highest dice or, if negative, of its lowest. 0 keeps all.
    keep: int = 0
    # With `digits`, the faces are read as the digits of one number, as in a d66.
    digits: bool = False
    # With a test, which is "=", ">=" or "<=", the term counts the dice that meet the target.
    test: str = ""
    target: int = 0

    def total(self, faces: Faces) -> int:
        if self.test:
            lowest = 1 if self.test == "<=" else self.target
            highest = self.sides if self.test == ">=" else self.target
            return self.sign * sum(lowest <= face <= highest for face in faces)
        if self.digits:
            return self.sign * int("".join(map(str, faces)))
        return self.sign * sum(sorted(faces, reverse=self.keep > 0)[: abs(self.keep) or None])

    def __str__(self) -> str:
        dice = f"d{'6' * self.count}" if self.digits else f"{self.count}d{self.sides}"
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{'+' if self.sign > 0 else '-'}{dice}{keep}{self.test}{self.target or ''}"


@dataclass(frozen=True)
class PlainRoll:
    terms: tuple[Term, ...]
    bonus: int = 0
    label: str = ""

    def total(self, faces: Sequence[Faces]) -> int:
        return self.bonus + sum(term.total(each) for term, each in zip(self.terms, faces, strict=True))

    def as_one_term(self) -> Term | None:
        """Returns the dice as one term, or None if there are none, for places that store only one kind."""
        kinds = {(term.sides, term.sign) for term in self.terms}
        if len(kinds) > 1 or any(term.keep or term.digits or term.test for term in self.terms):
            raise Refusal("one-kind-of-dice")
        if self.label:
            raise Refusal("not-dice")
        return Term(sum(term.count for term in self.terms), *kinds.pop()) if kinds else None

    def __str__(self) -> str:
        bonus = f"{self.bonus:+}" if self.bonus or not self.terms else ""
        return f"{''.join(map(str, self.terms))}{bonus}".removeprefix("+")


def parse_dice(typed: str) -> PlainRoll:
    text = " ".join(unicodedata.normalize("NFKC", typed[: LONGEST + 1]).translate(_SIGNS).split())
    text = _COMMAND.sub("", text)
    terms: list[Term] = []
    bonus = at = 0
    while len(typed) <= LONGEST and (found := _TERM.match(text, at)) and (found["sign"] or not at):
        sign, at = -1 if found["sign"] == "-" else 1, found.end()
        if found["number"]:
            bonus += sign * int(found["number"])
        else:
            terms += _terms(found, sign)
    label = _LABEL.fullmatch(text, at)
    if not at or (text[at:] and not label):
        raise Refusal("not-dice")
    words = label[1] if label else ""
    if (asked := _ADVANTAGE.match(words)) and terms[:1] in ([Term(1, 20)], [Term(2, 20)]):
        terms[0] = Term(2, 20, keep=1 if asked["high"] else -1)
        words = words[asked.end() :]
    if terms and (asked := _ANOTHER_RESULT.search(words)):
        raise Refusal("another-result", words=asked[0].strip("( "))
    _require_few(sum(term.count for term in terms))
    if abs(bonus) > MAX_BONUS:
        raise Refusal("bonus-too-large", limit=MAX_BONUS)
    return PlainRoll(tuple(terms), bonus, words)


def _terms(found: re.Match[str], sign: int) -> list[Term]:
    count, sides = int(found["count"] or 1), 100 if found["sides"] == "%" else int(found["sides"])
    if not count:
        raise Refusal("no-dice")
    _require_few(count)
    if sides in (66, 666):
        if found["choice"] or found["test"]:
            raise Refusal("cannot-keep" if found["choice"] else "cannot-count")
        return [Term(len(str(sides)), 6, sign, digits=True)] * count
    if not 2 <= sides <= MAX_SIDES:
        raise Refusal("no-such-die", limit=MAX_SIDES)
    if found["test"]:
        if not 1 <= int(found["target"]) <= sides:
            raise Refusal("cannot-count")
        return [Term(count, sides, sign, test=found["test"], target=int(found["target"]))]
    return [Term(count, sides, sign, _kept(found, count))]


def _kept(found: re.Match[str], count: int) -> int:
    """Works out the term's `keep`. Dropping the lowest dice is the same as keeping the highest others."""
    if not found["choice"]:
        return 0
    choice, chosen = found["choice"].strip().lower(), int(found["chosen"] or 1)
    kept = count - chosen if choice.startswith("d") else chosen
    if not 1 <= kept <= count:
        raise Refusal("cannot-keep")
    return -kept if choice in ("kl", "dh") else kept


def _require_few(count: int) -> None:
    if count > MAX_DICE:
        raise Refusal("too-many-dice", count=count, limit=MAX_DICE)


def parse_roll(typed: str) -> Roll:
    """Reads a house rule's roll, which is six-sided dice and a fixed amount."""
    plain = parse_dice(typed)
    term = plain.as_one_term()
    # A bare "2" is refused, since it may have been meant as two dice.
    if not term and plain.bonus and typed.strip().isdecimal():
        raise Refusal("bare-number", number=plain.bonus)
    if term and term.sides != 6:
        raise Refusal("not-six-sided", sides=term.sides)
    return Roll(term.sign * term.count if term else 0, plain.bonus)
