"""Ram and Grapple."""

from typing import Literal

from insurgency.rules import Refusal

from .attacks import Aim, require_adjacent, strike
from .bout import Bout
from .budget import carry_on, free_turn, spend
from .encounter import Grapple
from .skills import contest


def ram(bout: Bout, key: str, aim: Aim, effect: Literal["prone", "knockback"]) -> None:
    spend(bout, key, "quick", "ram")
    require_adjacent(bout, key, aim)
    if bout.status(aim.target).size > bout.status(key).size:
        raise Refusal("too-large", field="target", unit=aim.target)
    bout.say("ram", unit=key, target=aim.target)
    if not strike(bout, key, aim, "melee").hit:
        return
    if effect == "prone":
        bout.afflict(aim.target, "prone", lasting=True)
    else:
        bout.say("knockback", unit=aim.target)
        bout.place(aim.target, [other for other in bout.neighbours(aim.target) if other != key])


def grapple(bout: Bout, key: str, aim: Aim) -> None:
    spend(bout, key, "quick", "grapple")
    require_adjacent(bout, key, aim)
    target = aim.target
    if not bout.are_hostile(key, target):
        raise Refusal("not-hostile", unit=target)
    if set(bout.grapples_of(key)) & set(bout.grapples_of(target)):
        raise Refusal("grappling", unit=key)
    bout.say("grapple", unit=key, target=target)
    hit, larger = strike(bout, key, aim, "melee").hit, bout.status(key).size - bout.status(target).size
    if not larger:
        # Like damage, the contest is rolled on a miss too, but then in a copy that nobody sees.
        side = bout if hit else bout.aside()
        larger = 1 if contest(side, key, "hull", target, "hull") else -1
    if hit:
        smaller = target if larger > 0 else key
        bout.place(key, [*bout.neighbours(key), target])
        bout.change(grapples=(*bout.encounter.grapples, Grapple(key, target, smaller)))
        bout.say("held", unit=smaller, target=key if smaller == target else target)


def release(bout: Bout, key: str) -> None:
    held = [each for each in bout.grapples_of(key) if each.attacker == key]
    if not held:
        raise Refusal("holds-nobody", unit=key)
    free_turn(bout, key)
    carry_on(bout)
    bout.end_grapple(held[0])


def break_free(bout: Bout, key: str) -> None:
    held = next((each for each in bout.grapples_of(key) if each.defender == key), None)
    if held is None:
        raise Refusal("not-held", unit=key)
    spend(bout, key, "quick", "break-free")
    if contest(bout, key, "hull", held.attacker, "hull"):
        bout.end_grapple(held)
