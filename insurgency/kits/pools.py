"""Pools of d6 in three colours, pushing and its cost, with their exact odds."""

from collections import Counter
from fractions import Fraction
from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from insurgency.rules import Refusal
from insurgency.rules.ruleset import Name

from .steps import Colour, Handful, Small, StepRecorder, Terse

Attribute = Literal["strength", "agility", "wits", "instinct"]
Rating = Annotated[int, Meta(ge=1, le=5)]
Pool = dict[Colour, int]
Throw = tuple[Handful, ...]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
MAX_LEVEL = 5
MAX_DICE = 20
MAX_FERAL = 99
# A die that shows one of these faces is not rolled again in a push.
STAYING: dict[Colour, tuple[int, ...]] = {"base": (1, 6), "skill": (6,), "gear": (1, 6), "negative": (6,)}


class Gear(Terse, frozen=True):
    name: Name
    bonus: Annotated[int, Meta(ge=1, le=10)] = 1
    wear: Small = 0

    @property
    def now(self) -> int:
        return max(0, self.bonus - self.wear)


class Character(Terse, frozen=True):
    strength: Rating = 3
    agility: Rating = 3
    wits: Rating = 3
    instinct: Rating = 3
    lost: dict[Attribute, Small] = {}
    # The keys are skill names in lower case.
    levels: dict[str, Annotated[int, Meta(ge=0, le=MAX_LEVEL)]] = {}
    gear: tuple[Gear, ...] = ()
    feral: Annotated[int, Meta(ge=0, le=MAX_FERAL)] = 0

    def now(self, attribute: Attribute) -> int:
        return max(0, int(getattr(self, attribute)) - self.lost.get(attribute, 0))

    def level(self, skill: str) -> int:
        return self.levels.get(skill.casefold(), 0)

    def bonus(self, gear: str) -> int:
        return next((item.now for item in self.gear if item.name == gear), 0)

    @property
    def broken(self) -> bool:
        return not all(map(self.now, ATTRIBUTES))

    def require_unbroken(self) -> None:
        if self.broken:
            raise Refusal("broken")

    def with_now(self, attribute: Attribute, now: int) -> "Character":
        return replace(self, lost=self.lost | {attribute: getattr(self, attribute) - max(0, now)})

    def with_bonus(self, gear: str, now: int) -> "Character":
        worn = (replace(g, wear=g.bonus - max(0, now)) if g.name == gear else g for g in self.gear)
        return replace(self, gear=tuple(worn))


def pool_of(base: int, skill: int = 0, gear: int = 0, modifier: int = 0) -> Pool:
    pool: Pool = {"base": base, "skill": skill + modifier, "gear": gear, "negative": -skill - modifier}
    return {colour: count for colour, count in pool.items() if count > 0}


def roll(recorder: StepRecorder, pool: Pool, private: str = "") -> Throw:
    return tuple(Handful(colour, recorder.roll(colour, count, 6, private)) for colour, count in pool.items())


def loose(throw: Throw) -> Pool:
    """Returns the dice that a push rolls again."""
    return {h.colour: sum(face not in STAYING[h.colour] for face in h.faces) for h in throw}


def push(recorder: StepRecorder, throw: Throw, private: str = "") -> Throw:
    again = roll(recorder, loose(throw), private)
    kept = {h.colour: tuple(face for face in h.faces if face in STAYING[h.colour]) for h in throw}
    return tuple(replace(new, kept=kept[new.colour]) for new in again)


def sixes(throw: Throw) -> int:
    """Counts the sixes, minus those on negative dice, so the result can be below 0."""
    return sum(-h.showing(6) if h.colour == "negative" else h.showing(6) for h in throw)


def successes(throw: Throw, against: int = 0) -> int:
    return max(0, sixes(throw) - against)


def ones(throw: Throw, colour: Colour) -> int:
    return sum(handful.showing(1) for handful in throw if handful.colour == colour)


def pay(character: Character, attribute: Attribute, gear: str, pushed: Throw) -> Character:
    cost = ones(pushed, "base")
    paid = character.with_now(attribute, character.now(attribute) - cost)
    paid = paid.with_bonus(gear, character.bonus(gear) - ones(pushed, "gear"))
    return replace(paid, feral=min(MAX_FERAL, character.feral + cost))


def chance(pool: Pool, needed: int = 1, pushing: bool = False) -> Fraction:
    """Returns the chance of `needed` sixes or more. With `pushing`, a roll that falls short is pushed."""
    # `ways` counts the outcomes that give each pair of sixes before and after a push. Each die rolls twice.
    ways = Counter({(0, 0): 1})
    for colour, count in pool.items():
        six, later = -1 if colour == "negative" else 1, (6 - len(STAYING[colour])) * pushing
        for _ in range(count):
            before, ways = ways, Counter()
            for (first, last), number in before.items():
                ways[first + six, last + six] += 6 * number
                ways[first, last] += (30 - later) * number
                if later:
                    ways[first, last + six] += later * number
    return Fraction(sum(number for both, number in ways.items() if max(both) >= needed), ways.total())


def push_chance(throw: Throw, needed: int) -> Fraction:
    return chance(loose(throw), needed - sixes(throw))


def likely_ones(throw: Throw, colour: Colour) -> Fraction:
    """Returns the mean number of ones in this colour after a push."""
    return ones(throw, colour) + Fraction(loose(throw).get(colour, 0), 6)


def chance_of_ones(throw: Throw, colour: Colour, least: int) -> Fraction:
    """Returns the chance of `least` ones or more after a push. A 1 is as likely as a 6."""
    return chance({colour: loose(throw).get(colour, 0)}, least - ones(throw, colour))
