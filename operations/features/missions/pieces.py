"""These are the stored pieces of a mission. Everyone may see a `Unit`, and only the GM a `Dossier`."""

from typing import Annotated

from msgspec import Meta

from insurgency.kits import Kit
from insurgency.kits.armour import Armour, Wearer
from insurgency.kits.combat.encounter import Encounter
from insurgency.kits.combat.units import Mech, UnitStatus
from insurgency.kits.concealment import Sky, Stance, Traits
from insurgency.kits.pools import Attribute, Character
from insurgency.kits.steps import Terse
from insurgency.rules.ruleset import Name

Prose = Annotated[str, Meta(max_length=1000)]

MAX_UNITS = 40
MAX_ITEMS = 20


class UnitSheet(Terse, frozen=True):
    mech: Mech = Mech()
    traits: Traits = Traits()
    wearer: Wearer = Wearer()
    gear: Prose = ""
    character: Character = Character()


class Unit(Terse, frozen=True):
    name: Name
    # Hostile units leave with the mission. The others are characters, and stay.
    hostile: bool = False
    # The owner is the number of the seat that acts for the unit. The GM acts for all units.
    owner: int | None = None
    status: UnitStatus = UnitStatus()
    stance: Stance = Stance()
    # The sheet is None while it is kept secret in the dossier.
    sheet: UnitSheet | None = None


class Dossier(Terse, frozen=True):
    sheet: UnitSheet | None = None
    # Each line is one secret. A scan reveals the first.
    secrets: Prose = ""
    facts: Prose = ""


class MissionSetting(Terse, frozen=True):
    kits: tuple[Kit, ...] = ()
    # `told` is what the GM has told the players about the Watchers.
    told: Prose = ""
    sky: Sky = Sky()
    encounter: Encounter = Encounter()
    armours: tuple[Armour, ...] = ()
    # Every unit ever added is counted, so that no key is used twice.
    counted: int = 0
    skills: dict[Name, Attribute] = {}


def named(about: dict[str, str | int], units: dict[str, Unit]) -> dict[str, str | int]:
    """Replace unit keys with names, so that a line can still be read when its units are gone."""
    return {
        part: units[value].name
        if part in ("unit", "target") and isinstance(value, str) and value in units
        else value
        for part, value in about.items()
    }
