"""Damage thresholds, armour slots and repairs."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from insurgency.rules import Refusal
from insurgency.rules.ruleset import Name, Text

from .steps import Amount, Bonus, Small, StepRecorder, Terse, half

MAX_LEVEL = 10
MAX_SCORE = 12
STARTING_EVASION = {"ranger": 12, "rogue": 12, "guardian": 9, "seraph": 9}

Rest = Literal["short", "long"]


class Armour(Terse, frozen=True):
    name: Name
    major: Amount
    severe: Amount
    score: Annotated[int, Meta(ge=0, le=MAX_SCORE)]
    tier: Annotated[int, Meta(ge=1, le=4)] = 1
    evasion: Bonus = 0
    agility: Bonus = 0
    # The wearer's Spellcast trait is added to both thresholds.
    spellbound: bool = False
    feature: Text = ""


ARMOURS = {
    "gambeson": Armour("Gambeson", 5, 11, 3, evasion=1),
    "leather": Armour("Leather", 6, 13, 3),
    "chainmail": Armour("Chainmail", 7, 15, 4, evasion=-1),
    "full-plate": Armour("Full plate", 8, 17, 4, evasion=-2, agility=-1),
    "robes": Armour("Robes", 4, 10, 2, spellbound=True),
}


class Boon(Terse, frozen=True):
    """A temporary bonus to the score, with the marks on its slots."""

    name: Name
    bonus: Annotated[int, Meta(ge=1, le=MAX_SCORE)]
    marked: Small = 0


class Wearer(Terse, frozen=True):
    level: Annotated[int, Meta(ge=1, le=MAX_LEVEL)] = 1
    base_evasion: Small = 10
    spellcast: Bonus = 0
    permanent: Small = 0
    slots_a_hit: Annotated[int, Meta(ge=1, le=3)] = 1
    marked: Annotated[int, Meta(ge=0, le=MAX_SCORE)] = 0
    hit_points: Annotated[int, Meta(ge=1, le=99)] = 6
    hit_points_marked: Small = 0
    armour: Armour | None = None
    boons: tuple[Boon, ...] = ()

    @property
    def tier(self) -> int:
        return 1 + (self.level + 1) // 3

    @property
    def evasion(self) -> int:
        return self.base_evasion + (self.armour.evasion if self.armour else 0)

    @property
    def thresholds(self) -> tuple[int, int]:
        if self.armour is None:
            return self.level, 2 * self.level
        bonus = self.level + self.spellcast * self.armour.spellbound
        return self.armour.major + bonus, self.armour.severe + bonus

    @property
    def lasting_slots(self) -> int:
        return min(MAX_SCORE, self.armour.score + self.permanent) if self.armour else 0

    @property
    def boon_slots(self) -> list[int]:
        """Returns the slots that each boon gives. Together they never lift the score above `MAX_SCORE`."""
        slots: list[int] = []
        for boon in self.boons:
            slots.append(min(boon.bonus, MAX_SCORE - self.lasting_slots - sum(slots)))
        return slots

    @property
    def score(self) -> int:
        return self.lasting_slots + sum(self.boon_slots)

    @property
    def free_slots(self) -> int:
        temporary = (max(0, slots - b.marked) for b, slots in zip(self.boons, self.boon_slots, strict=True))
        return max(0, self.lasting_slots - self.marked) + sum(temporary)


class Blow(Terse, frozen=True):
    damage: int = 0
    resistant: bool = False
    direct: bool = False
    # The player would like to mark this many slots.
    slots: int = 0
    # If the attack's total is given, it is compared with Evasion. With None the blow has landed.
    attack: int | None = None


class Wound(Terse, frozen=True):
    landed: bool
    damage: int
    # Severity runs from 0 to 3: nothing, Minor, Major, Severe.
    severity: int
    slots: int

    @property
    def hit_points(self) -> int:
        return self.severity - self.slots


def wound(wearer: Wearer, blow: Blow) -> Wound:
    if blow.slots > wearer.slots_a_hit:
        raise Refusal("too-many-slots", most=wearer.slots_a_hit)
    if blow.attack is not None and blow.attack < wearer.evasion:
        return Wound(False, 0, 0, 0)
    damage = half(blow.damage) if blow.resistant else blow.damage
    major, severe = wearer.thresholds
    severity = 0 if not damage else 3 if damage >= severe else 2 if damage >= major else 1
    return Wound(True, damage, severity, 0 if blow.direct else min(blow.slots, wearer.free_slots, severity))


def suffer(wearer: Wearer, taken: Wound) -> Wearer:
    left, boons = taken.slots, []
    for boon, slots in zip(wearer.boons, wearer.boon_slots, strict=True):
        marks = min(left, max(0, slots - boon.marked))
        boons.append(replace(boon, marked=boon.marked + marks))
        left -= marks
    hurt = min(wearer.hit_points, wearer.hit_points_marked + taken.hit_points)
    return replace(wearer, boons=tuple(boons), marked=wearer.marked + left, hit_points_marked=hurt)


def checked(wearer: Wearer, changed: Literal["level", "armour"]) -> Wearer:
    if wearer.armour and wearer.armour.tier > wearer.tier:
        raise Refusal("tier-too-high", field=changed, tier=wearer.armour.tier, own=wearer.tier)
    if (marked := wearer.hit_points_marked) > wearer.hit_points:
        raise Refusal("above-its-maximum", field="hit_points_marked", value=marked, most=wearer.hit_points)
    return wearer


def equip(wearer: Wearer, armour: Armour | None) -> Wearer:
    """Marked slots stay marked when the armour changes, since only a repair clears them."""
    return checked(replace(wearer, armour=armour), "armour")


def level_up(wearer: Wearer) -> Wearer:
    if wearer.level == MAX_LEVEL:
        raise Refusal("highest-level", most=MAX_LEVEL)
    return replace(wearer, level=wearer.level + 1)


def grant(wearer: Wearer, boon: Boon) -> Wearer:
    if any(each.name == boon.name for each in wearer.boons):
        raise Refusal("name-taken", field="name", name=boon.name)
    if len(wearer.boons) >= MAX_SCORE:
        raise Refusal("too-many", most=MAX_SCORE)
    return replace(wearer, boons=(*wearer.boons, boon))


def lapse(wearer: Wearer, name: str) -> Wearer:
    return replace(wearer, boons=tuple(boon for boon in wearer.boons if boon.name != name))


def marks(wearer: Wearer) -> int:
    return wearer.marked + sum(boon.marked for boon in wearer.boons)


def repair(
    wearer: Wearer, repairer: Wearer, rest: Rest, recorder: StepRecorder
) -> tuple[Wearer, tuple[int, ...]]:
    """Clears lasting slots before those of boons. Returns the wearer and the d4 of a short rest."""
    faces = recorder.roll("repair", 1, 4) if rest == "short" else ()
    left = faces[0] + repairer.tier if faces else marks(wearer)
    cleared = []
    for marked in (wearer.marked, *(boon.marked for boon in wearer.boons)):
        cleared.append(max(0, marked - left))
        left = max(0, left - marked)
    boons = tuple(
        replace(boon, marked=marked) for boon, marked in zip(wearer.boons, cleared[1:], strict=True)
    )
    return replace(wearer, marked=cleared[0], boons=boons), faces
