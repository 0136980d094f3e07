"""Damage, burn and heat, and what they do to Structure and Stress."""

from msgspec.structs import replace

from insurgency.rules import Refusal

from ..steps import half
from .bout import Bout
from .budget import react
from .encounter import Hit
from .skills import save
from .units import Harm, Mech, Part

MOST = 9999
_UNTIL_REMOVED = ("prone", "exposed", "lock-on")


def take_hit(bout: Bout, key: str, brace: bool = False) -> None:
    hits = list(bout.encounter.hits)
    hit = next((hit for hit in hits if hit.unit == key), None)
    if hit is None:
        raise Refusal("no-hit", unit=key)
    if brace:
        react(bout, key, "brace")
        bout.afflict(key, "braced")
    hits.remove(hit)
    bout.change(hits=tuple(hits))
    suffer(bout, hit, brace)


def suffer(bout: Bout, hit: Hit, braced: bool = False) -> None:
    key, mech = hit.unit, bout.mech(hit.unit)
    bout.require_standing(key)
    bout.say("takes-the-hit", unit=key)

    def step(code: str, amount: int, **about: str | int) -> int:
        bout.say(code, (), key, amount=amount, **about)
        return amount

    def resisted(amount: int, harm: Harm) -> int:
        return step("step-resisted", half(amount)) if braced or harm in mech.resists else amount

    damage = burn = 0
    if hit.damage:
        damage = step("step-rolled", hit.damage, harm=hit.type)
        if bout.has(key, "exposed"):
            damage = step("step-exposed", 2 * damage)
        if mech.armor and hit.piercing:
            step("step-pierced", damage)
        elif mech.armor:
            damage = step("step-armor", max(0, damage - mech.armor), armor=mech.armor)
        damage = resisted(damage, hit.type)
    if hit.burn:
        burn = resisted(step("step-rolled", hit.burn, harm="burn"), "burn")
        bout.change_mech(key, burn=step("burn-total", min(MOST, mech.burn + burn)))
    if hit.damage or hit.burn:
        lose_hp(bout, key, damage + burn)
    if hit.heat and not bout.status(key).destroyed:
        take_heat(bout, key, step("step-rolled", hit.heat, harm="heat"), braced)
    for condition in () if bout.status(key).destroyed else hit.inflicts:
        bout.afflict(key, condition, lasting=condition in _UNTIL_REMOVED)


def destroy(bout: Bout, key: str) -> None:
    bout.change_status(key, destroyed=True, conditions={})
    bout.change_mech(key, meltdown=0, burn=0, owed=())
    bout.say("destroyed", unit=key)
    bout.withdraw(key)


def lose_hp(bout: Bout, key: str, amount: int) -> None:
    hp = bout.mech(key).hp - amount
    bout.say("hp", private=key, unit=key, before=hp + amount, after=hp)
    while hp <= 0 and not bout.status(key).destroyed:
        mech = bout.mech(key)
        structure = max(0, mech.structure - 1)
        hp += mech.max_hp
        bout.change_mech(key, structure=structure)
        bout.say("structure", private=key, unit=key, left=structure, after=hp if structure else 0)
        _check_structure(bout, key)
    bout.change_mech(key, hp=0 if bout.status(key).destroyed else hp)


def _read(bout: Bout, key: str, track: str, left: int, full: int) -> tuple[int, bool]:
    """Rolls on a damage table. Returns the lowest die, and whether the roll reached the worst row."""
    if not left:
        return 1, True
    faces = bout.recorder.roll(track, max(1, full - left), private=key)
    bout.say("lowest", faces, key, lowest=min(faces))
    return min(faces), faces.count(1) > 1 or (1 in faces and left == 1)


def _check_structure(bout: Bout, key: str) -> None:
    mech = bout.mech(key)
    lowest, fatal = _read(bout, key, "structure", mech.structure, mech.max_structure)
    if fatal or (lowest == 1 and mech.structure == 2 and not save(bout, key, "hull")):
        destroy(bout, key)
    elif lowest == 1:
        bout.afflict(key, "stunned")
    elif lowest >= 5:
        bout.afflict(key, "impaired")
    else:
        faces = bout.recorder.roll("part", 1, private=key)
        part: Part = "mount" if faces[0] <= 3 else "system"
        left = len(losable(mech, part)) > mech.owed.count(part)
        bout.say(f"owes-{part}" if left else f"has-no-{part}", faces, key, unit=key)
        bout.change_mech(key, owed=mech.owed + (part,) * left)


def losable(mech: Mech, part: Part) -> list[str]:
    """Lists what the mech can still lose: the numbers of working mounts, or names of working systems."""
    if part == "mount":
        return [str(mount) for mount in sorted({w.mount for w in mech.weapons if not w.destroyed})]
    return [system.name for system in mech.gear if not system.destroyed]


def owed_part(mech: Mech) -> Part | None:
    return next((part for part in mech.owed if losable(mech, part)), None)


def give_up(bout: Bout, key: str, choice: str) -> None:
    mech = bout.mech(key)
    part = owed_part(mech)
    if part is None or choice not in losable(mech, part):
        raise Refusal("nothing-owed")
    owed = list(mech.owed)
    owed.remove(part)
    if part == "mount":
        weapons = (replace(w, destroyed=True) if w.mount == int(choice) else w for w in mech.weapons)
        bout.change_mech(key, weapons=tuple(weapons), owed=tuple(owed))
    else:
        gear = (replace(s, destroyed=True, on=False) if s.name == choice else s for s in mech.gear)
        bout.change_mech(key, gear=tuple(gear), owed=tuple(owed))
    bout.say(f"loses-{part}", private=key, unit=key, name=choice)


def take_heat(bout: Bout, key: str, amount: int, braced: bool = False) -> None:
    if braced or "heat" in bout.mech(key).resists:
        amount = half(amount)
        bout.say("step-resisted", (), key, amount=amount)
    heat, cap = bout.mech(key).heat + amount, bout.mech(key).heat_cap
    bout.say("heat", private=key, unit=key, before=heat - amount, after=heat)
    while heat >= cap and bout.mech(key).stress:
        heat -= cap
        bout.change_mech(key, stress=bout.mech(key).stress - 1)
        bout.say("stress", private=key, unit=key, left=bout.mech(key).stress, after=heat)
        _check_stress(bout, key)
    if heat >= cap and not bout.mech(key).meltdown:
        _doom(bout, key, 1)
    bout.change_mech(key, heat=heat % cap)


def _check_stress(bout: Bout, key: str) -> None:
    mech = bout.mech(key)
    lowest, fatal = _read(bout, key, "stress", mech.stress, mech.max_stress)
    if fatal:
        _doom(bout, key, 1)
    elif lowest == 1 and mech.stress == 2 and not save(bout, key, "engineering"):
        _doom(bout, key, bout.recorder.roll("meltdown", 1, private=key)[0])
    elif lowest >= 5:
        bout.afflict(key, "impaired")
    else:
        bout.afflict(key, "exposed", lasting=True)


def _doom(bout: Bout, key: str, turns: int) -> None:
    ends = bout.turn_ends(key, turns)
    bout.change_mech(key, meltdown=min(ends, bout.mech(key).meltdown or ends))
    bout.say("meltdown", private=key, unit=key, turns=turns)
