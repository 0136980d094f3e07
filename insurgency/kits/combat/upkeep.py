"""Overcharging, stabilizing, gear, and the actions that only cost."""

from typing import Literal

from msgspec.structs import replace

from insurgency.rules import Refusal

from .bout import Bout
from .budget import Cost, carry_on, free_turn, spend
from .damage import take_heat
from .tech import working_system
from .units import Mech, Use

COSTS: dict[str, Cost] = {
    "prepare": "quick",
    "shut-down": "quick",
    "self-destruct": "quick",
    "eject": "quick",
    "quick-activation": "quick",
    "full-activation": "full",
    "boot-up": "full",
    "skill-check": "full",
    "mount": "full",
    "dismount": "full",
}
USABLE: tuple[Use, ...] = ("free", "protocol", "quick", "full", "after-boost")
# Each row is the heat of one more overcharge: the number of dice, their sides, and a bonus.
OVERCHARGE_HEAT = ((0, 6, 1), (1, 3, 0), (1, 6, 0), (1, 6, 4))


def overcharge(bout: Bout, key: str) -> None:
    if free_turn(bout, key).overcharged:
        raise Refusal("overcharged")
    bout.change_turn(overcharged=True, extra=True)
    carry_on(bout)
    used = bout.mech(key).overcharges
    dice, sides, bonus = OVERCHARGE_HEAT[min(used, len(OVERCHARGE_HEAT) - 1)]
    faces = bout.recorder.roll("overcharge", dice, sides)
    bout.change_mech(key, overcharges=min(99, used + 1))
    bout.say("overcharge", faces, unit=key)
    take_heat(bout, key, sum(faces) + bonus)


def stabilize(bout: Bout, key: str, how: Literal["cool", "repair"]) -> None:
    spend(bout, key, "full", "stabilize")
    mech = bout.mech(key)
    if how == "repair" and not mech.repairs:
        raise Refusal("no-repairs", field="how")
    bout.say(f"stabilize-{how}", unit=key)
    if how == "repair":
        bout.change_mech(key, hp=mech.max_hp, repairs=mech.repairs - 1)
    else:
        bout.change_mech(key, heat=0)
        bout.relieve(key, "exposed")


def use_gear(bout: Bout, key: str, name: str) -> None:
    system = working_system(bout, key, name, *USABLE)
    if system.use == "quick" or system.use == "full":
        spend(bout, key, system.use, f"gear/{bout.mech(key).gear.index(system)}")
    elif system.use == "protocol":
        if free_turn(bout, key).begun:
            raise Refusal("too-late-for-protocols")
        gear = (replace(each, on=not each.on) if each is system else each for each in bout.mech(key).gear)
        bout.change_mech(key, gear=tuple(gear))
        bout.say("protocol-off" if system.on else "protocol-on", unit=key, name=name)
        return
    elif not free_turn(bout, key).boosted and system.use == "after-boost":
        raise Refusal("needs-boost", name=name)
    carry_on(bout)
    bout.say("system", unit=key, name=name)


def pay_only(bout: Bout, key: str, action: str, detail: str = "") -> None:
    spend(bout, key, COSTS[action], action)
    bout.say("pays-with-detail" if detail else "pays", unit=key, action=action, detail=detail)


def checked(mech: Mech) -> Mech:
    """Refuses a mech whose hand-edited numbers exceed their maximums."""
    limits = {"hp": mech.max_hp, "heat": mech.heat_cap - 1}
    for field, most in (limits | {"structure": mech.max_structure, "stress": mech.max_stress}).items():
        if (value := getattr(mech, field)) > most:
            raise Refusal("above-its-maximum", field=field, value=value, most=most)
    return mech


def for_a_new_mission(mech: Mech) -> Mech:
    """Resets what lasts one mission. Damage, heat and spent Repairs stay until someone mends them."""
    gear = tuple(replace(system, on=False) for system in mech.gear)
    return replace(mech, overcharges=0, burn=0, meltdown=0, gear=gear)


def rebuilt(mech: Mech) -> Mech:
    """Restores just enough HP, Structure and Stress for a destroyed mech to stand again."""
    return replace(
        mech, hp=mech.hp or mech.max_hp, structure=max(1, mech.structure), stress=max(1, mech.stress)
    )
