"""The attack roll, and attacks with weapons."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from insurgency.rules import Refusal

from ..steps import Terse, half
from .bout import Bout
from .budget import react, spend
from .encounter import Hit, Volley
from .units import Weapon

Cover = Literal["none", "soft", "hard"]
Manner = Literal["skirmish", "barrage", "follow-up", "overwatch"]

COVER = {"none": 0, "soft": 1, "hard": 2}
CRITICAL = 20


class Aim(Terse, frozen=True):
    target: str
    distance: int = 1
    cover: Cover = "none"
    blocked: bool = False
    spend_lock: bool = False
    # This accuracy and difficulty come from sources that the tracker does not know.
    accuracy: int = 0
    difficulty: int = 0


class Strike(Terse, frozen=True):
    hit: bool
    # A roll is high if its total is 20 or more. A high roll that hits is a critical.
    high: bool


def require_target(bout: Bout, key: str, aim: Aim, area: bool = False, needs_sight: bool = True) -> None:
    bout.require_standing(aim.target)
    if needs_sight and aim.blocked:
        raise Refusal("no-sight", field="blocked")
    if bout.has(aim.target, "hidden") and bout.are_hostile(key, aim.target) and not area:
        raise Refusal("target-hidden", field="target", unit=aim.target)


def strike(bout: Bout, key: str, aim: Aim, kind: Literal["melee", "ranged", "tech"]) -> Strike:
    target, mech = aim.target, bout.mech(key)
    if aim.spend_lock and not bout.has(target, "lock-on"):
        raise Refusal("no-lock", field="spend_lock", unit=target)
    bout.relieve(key, "hidden")
    modifiers = {
        "lock-on": aim.spend_lock,
        "prone": bout.has(target, "prone"),
        "braced": -bout.has(target, "braced"),
        "cover": -COVER[aim.cover] * (kind == "ranged"),
        "engaged": -(kind == "ranged" and bout.is_engaged(key)),
    }
    for cause, net in modifiers.items():
        if net:
            bout.say("accuracy" if net > 0 else "difficulty", cause=cause, amount=abs(net))
    if aim.spend_lock:
        bout.relieve(target, "lock-on")
    bonus = mech.tech_attack if kind == "tech" else mech.attack
    total = bout.d20(key, bonus, aim.accuracy - aim.difficulty + sum(modifiers.values()))
    veil = bout.recorder.roll("veil", bout.has(target, "invisible"))
    if veil and veil[0] <= 3:
        bout.say("veiled", veil, unit=target)
        return Strike(False, total >= CRITICAL)
    defence = bout.mech(target).e_defense if kind == "tech" else bout.evasion(target)
    bout.say("e-defense" if kind == "tech" else "evasion", private=target, unit=target, number=defence)
    bout.say("miss" if total < defence else "critical" if total >= CRITICAL else "hit", veil)
    return Strike(total >= defence, total >= CRITICAL)


def land(bout: Bout, hit: Hit) -> None:
    bout.change(hits=(*bout.encounter.hits, hit))


def _shoot(bout: Bout, key: str, weapon: Weapon, aim: Aim, bonus_damage: int) -> None:
    blow = strike(bout, key, aim, weapon.reach)
    # Damage is rolled on a miss too. If real dice were due only on a hit, a player could probe for Evasion.
    faces = bout.recorder.roll("damage", weapon.dice, weapon.sides, key)
    faces += bout.recorder.roll("critical", weapon.dice * blow.high, weapon.sides, key)
    if not blow.hit:
        return
    kept = sorted(faces, reverse=True)[: weapon.dice]
    damage = max(0, sum(kept) + weapon.bonus + bonus_damage)
    bout.say("damage-roll", faces, key, kept=sum(kept), bonus=weapon.bonus + bonus_damage, amount=damage)
    inflicts = (weapon.inflicts,) if weapon.inflicts else ()
    land(bout, Hit(aim.target, damage, weapon.type, weapon.piercing, weapon.burn, weapon.heat, inflicts))


def fire(bout: Bout, key: str, manner: Manner, name: str, aims: Sequence[Aim], bonus_damage: int = 0) -> None:
    weapon = next((each for each in bout.mech(key).weapons if each.name == name), None)
    if weapon is None or weapon.destroyed:
        raise Refusal("no-weapon", name=name)
    if len({aim.target for aim in aims}) != len(aims) or not aims or (len(aims) > 1 and not weapon.area):
        raise Refusal("one-target", field="also")
    if manner == "follow-up":
        _follow_up(bout, key, weapon, bonus_damage)
    else:
        _open_fire(bout, key, manner, weapon, aims)
    by_threat = weapon.reach == "melee" or manner == "overwatch"
    for aim in aims:
        require_target(bout, key, aim, weapon.area)
        if by_threat and aim.distance > weapon.threat:
            raise Refusal("beyond-threat", field="distance", most=weapon.threat)
        if weapon.reach == "ranged" and aim.distance > weapon.range:
            raise Refusal("beyond-range", field="distance", most=weapon.range)
    for aim in aims:
        bout.say("attack", unit=key, target=aim.target, name=name, manner=manner)
        _shoot(bout, key, weapon, aim, half(bonus_damage) if len(aims) > 1 else bonus_damage)


def _open_fire(bout: Bout, key: str, manner: Manner, weapon: Weapon, aims: Sequence[Aim]) -> None:
    superheavy = weapon.size == "superheavy"
    if manner == "overwatch":
        react(bout, key, "overwatch")
        turn = bout.encounter.turn
        if (
            turn is None
            or turn.unit not in {aim.target for aim in aims}
            or not bout.are_hostile(key, turn.unit)
        ):
            raise Refusal("no-trigger", field="target")
        if turn.disengaged:
            raise Refusal("disengaged", unit=turn.unit)
    else:
        spend(bout, key, "full" if manner == "barrage" else "quick", manner)
    if superheavy and manner != "barrage":
        raise Refusal("superheavy", field="weapon")
    second = manner == "barrage" and not superheavy
    kind: Literal["barrage", "skirmish"] = "barrage" if manner == "barrage" else "skirmish"
    bout.keep_volley(Volley(key, kind, second, (weapon.name,), (weapon.mount,)))


def _follow_up(bout: Bout, key: str, weapon: Weapon, bonus_damage: int) -> None:
    volley = bout.encounter.volley_of(key)
    bout.require_standing(key)
    if volley is None or volley.kind == "full-tech" or bout.has(key, "stunned"):
        raise Refusal("no-volley")
    if weapon.name in volley.fired:
        raise Refusal("fired-already", field="weapon", name=weapon.name)
    rides_along = weapon.size == "auxiliary" and weapon.mount in volley.mounts
    if not rides_along or bonus_damage:
        if rides_along and not volley.second:
            raise Refusal("no-bonus-damage", field="bonus_damage")
        if not volley.second:
            raise Refusal("no-further-weapon", field="weapon")
        if weapon.size == "superheavy":
            raise Refusal("superheavy", field="weapon")
        volley = replace(volley, second=False, mounts=(*volley.mounts, weapon.mount))
    bout.keep_volley(replace(volley, fired=(*volley.fired, weapon.name)))


def require_adjacent(bout: Bout, key: str, aim: Aim) -> None:
    require_target(bout, key, aim)
    if aim.distance > 1:
        raise Refusal("not-adjacent", field="distance")


def improvise(bout: Bout, key: str, aim: Aim) -> None:
    spend(bout, key, "full", "improvise")
    require_adjacent(bout, key, aim)
    bout.say("improvise", unit=key, target=aim.target)
    _shoot(bout, key, Weapon("improvised", "melee"), aim, 0)
