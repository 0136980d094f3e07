"""Quick Tech and Full Tech."""

from typing import Literal

from msgspec.structs import replace

from insurgency.rules import Refusal

from .attacks import Aim, land, require_target, strike
from .bout import Bout
from .budget import able_turn, spend
from .encounter import Hit, Volley
from .units import Condition, System, Use

TechManner = Literal["quick", "full", "follow-up"]
Question = Literal["stats", "secret", "facts"]

INVADE_HEAT = 2
FRAGMENT_SIGNAL: tuple[Condition, ...] = ("impaired", "slowed")


def pay_for_tech(bout: Bout, key: str, manner: TechManner, whole: bool = False) -> None:
    """Spends the action for a tech option. `whole` is true if the option takes all of Full Tech."""
    volley = bout.encounter.volley_of(key)
    if whole and manner != "full":
        raise Refusal("full-tech-only", field="option")
    if manner == "follow-up":
        able_turn(bout, key)
        if volley is None or volley.kind != "full-tech" or not volley.second:
            raise Refusal("no-second-option")
        bout.keep_volley(replace(volley, second=False))
    else:
        spend(bout, key, manner, f"{manner}-tech")
        bout.keep_volley(Volley(key, "full-tech", second=manner == "full" and not whole))


def _reach(bout: Bout, key: str, aim: Aim, needs_sight: bool = True) -> None:
    """Refuses a target out of sensor range or sight. An aim with no target is at an object."""
    if aim.distance > bout.mech(key).sensors:
        raise Refusal("beyond-sensors", field="distance", most=bout.mech(key).sensors)
    if needs_sight and not aim.in_sight:
        raise Refusal("no-sight", field="blocked")
    if aim.target:
        require_target(bout, key, aim, needs_sight=False)
        if bout.are_hostile(key, aim.target):
            bout.relieve(key, "hidden")


def working_system(bout: Bout, key: str, name: str, *uses: Use) -> System:
    for system in bout.mech(key).gear:
        if system.name == name and system.use in uses and not system.destroyed:
            return system
    raise Refusal("no-system", name=name)


def bolster(bout: Bout, key: str, manner: TechManner, aim: Aim) -> None:
    pay_for_tech(bout, key, manner)
    _reach(bout, key, aim, needs_sight=False)
    bout.say("bolster", unit=key, target=aim.target)
    bout.afflict(aim.target, "bolstered")


def lock_on(bout: Bout, key: str, manner: TechManner, aim: Aim) -> None:
    pay_for_tech(bout, key, manner)
    _reach(bout, key, aim)
    bout.say("lock-on", unit=key, target=aim.target)
    bout.afflict(aim.target, "lock-on", lasting=True)


def scan(bout: Bout, key: str, manner: TechManner, aim: Aim, question: Question) -> None:
    """Records the question only. The GM, who knows the target's secrets, gives the answer."""
    pay_for_tech(bout, key, manner)
    _reach(bout, key, aim)
    bout.say("scan" if aim.target else "scan-object", unit=key, target=aim.target, question=question)


def invade(
    bout: Bout, key: str, manner: TechManner, aim: Aim, effect: str = "", willing: bool = False
) -> None:
    """`effect` names a system, whose effect the GM resolves. Without one it is Fragment Signal."""
    pay_for_tech(bout, key, manner)
    _reach(bout, key, aim)
    if effect:
        working_system(bout, key, effect, "invade")
    if bout.are_hostile(key, aim.target) and willing:
        raise Refusal("not-an-ally", field="willing", unit=aim.target)
    bout.say("invade", unit=key, target=aim.target)
    if not (willing or strike(bout, key, aim, "tech").hit):
        return
    if effect:
        bout.say("system-effect", unit=key, name=effect)
    inflicts = () if effect else FRAGMENT_SIGNAL
    for condition in inflicts if willing else ():
        bout.afflict(aim.target, condition)
    if not willing:
        land(bout, Hit(aim.target, heat=INVADE_HEAT, inflicts=inflicts))


def run_system(bout: Bout, key: str, manner: TechManner, aim: Aim, name: str) -> None:
    system = working_system(bout, key, name, "quick-tech", "full-tech")
    pay_for_tech(bout, key, manner, whole=system.use == "full-tech")
    _reach(bout, key, aim, needs_sight=False)
    bout.say("system-on" if aim.target else "system", unit=key, target=aim.target, name=name)
