"""A mech's own numbers, and what anyone can see of it."""

from typing import Annotated, Literal

from msgspec import Meta

from insurgency.rules.ruleset import Name

from ..checks import Check
from ..steps import Amount, Bonus, Small, Terse

Positive = Annotated[int, Meta(ge=1, le=9999)]
Track = Annotated[int, Meta(ge=0, le=12)]
FullTrack = Annotated[int, Meta(ge=1, le=12)]

Stat = Literal["hull", "agility", "systems", "engineering"]
DamageType = Literal["kinetic", "energy", "explosive"]
Harm = Literal["kinetic", "energy", "explosive", "burn", "heat"]
Part = Literal["mount", "system"]
Use = Literal[
    "passive", "free", "protocol", "quick", "full", "after-boost", "quick-tech", "full-tech", "invade"
]
Condition = Literal[
    "impaired",
    "slowed",
    "immobilized",
    "prone",
    "stunned",
    "invisible",
    "exposed",
    "hidden",
    "lock-on",
    "bolstered",
    "braced",
]
# A condition with this duration does not wear off when a turn ends.
LASTING = 0


class Weapon(Terse, frozen=True):
    name: Name
    reach: Literal["ranged", "melee"] = "ranged"
    size: Literal["main", "auxiliary", "superheavy"] = "main"
    mount: Annotated[int, Meta(ge=1, le=12)] = 1
    range: Small = 10
    threat: Small = 1
    dice: Annotated[int, Meta(ge=0, le=20)] = 1
    sides: Annotated[int, Meta(ge=2, le=20)] = 6
    bonus: Bonus = 0
    type: DamageType = "kinetic"
    burn: Small = 0
    heat: Small = 0
    inflicts: Condition | None = None
    piercing: bool = False
    area: bool = False
    destroyed: bool = False


class System(Terse, frozen=True):
    name: Name
    use: Use = "passive"
    on: bool = False
    destroyed: bool = False


class Mech(Terse, frozen=True):
    hp: Amount = 10
    max_hp: Positive = 10
    heat: Amount = 0
    heat_cap: Positive = 6
    structure: Track = 4
    max_structure: FullTrack = 4
    stress: Track = 4
    max_stress: FullTrack = 4
    armor: Small = 0
    evasion: Small = 8
    e_defense: Small = 8
    speed: Small = 4
    sensors: Small = 10
    attack: Bonus = 0
    tech_attack: Bonus = 0
    hull: Bonus = 0
    agility: Bonus = 0
    systems: Bonus = 0
    engineering: Bonus = 0
    repairs: Small = 4
    burn: Amount = 0
    overcharges: Small = 0
    # The reactor destroys the mech after this many of its turns have ended. 0 means no meltdown.
    meltdown: Small = 0
    resists: tuple[Harm, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    gear: tuple[System, ...] = ()
    # Structure damage has cost the mech these parts, and its pilot has yet to pick which ones go.
    owed: tuple[Part, ...] = ()


class TriedCheck(Terse, frozen=True):
    """A failed narrative check, which may be pushed once and not simply be tried again."""

    goal: str
    check: Check
    pushed: bool = False


class UnitStatus(Terse, frozen=True):
    size: Annotated[float, Meta(ge=0.5, le=20)] = 1
    # Each condition wears off after this many of the unit's turns have ended, unless it is `LASTING`.
    conditions: dict[Condition, Small] = {}
    destroyed: bool = False
    failed: TriedCheck | None = None


class Fighter(Terse, frozen=True):
    hostile: bool
    mech: Mech
    status: UnitStatus = UnitStatus()
