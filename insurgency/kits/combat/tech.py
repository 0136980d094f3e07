"""Quick Tech and Full Tech."""

from typing import Literal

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


def _pay(bout: Bout, key: str, manner: TechManner, whole: bool) -> None:
    """Spends the action for a tech option. `whole` is true if the option takes all of Full Tech."""
    if whole and manner != "full":
        raise Refusal("full-tech-only", field="option")
    if manner == "follow-up":
        able_turn(bout, key)
        if not bout.encounter.has_second_tech(key):
            raise Refusal("no-second-option")
    else:
        spend(bout, key, manner, f"{manner}-tech")
    bout.keep_volley(Volley(key, "full-tech", second=manner == "full" and not whole))


def _reach(bout: Bout, key: str, aim: Aim, needs_sight: bool) -> None:
    """Refuses a target out of sensor range or sight. An aim with no target is at an object."""
    if aim.distance > bout.mech(key).sensors:
        raise Refusal("beyond-sensors", field="distance", most=bout.mech(key).sensors)
    if needs_sight and aim.blocked:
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


def use_option(
    bout: Bout, key: str, manner: TechManner, aim: Aim, option: str, detail: str = "", willing: bool = False
) -> None:
    """`detail` is the question of a scan, or the name of the system that is run or that invades."""
    if not aim.target and option not in ("scan", "system"):
        raise Refusal("needs-target", field="target")
    system = working_system(bout, key, detail, "quick-tech", "full-tech") if option == "system" else None
    _pay(bout, key, manner, whole=system is not None and system.use == "full-tech")
    _reach(bout, key, aim, needs_sight=option not in ("bolster", "system"))
    match option:
        case "bolster":
            bout.say("bolster", unit=key, target=aim.target)
            bout.afflict(aim.target, "bolstered")
        case "lock-on":
            bout.say("lock-on", unit=key, target=aim.target)
            bout.afflict(aim.target, "lock-on", lasting=True)
        case "scan":
            # The log gets only the scan's question, since the kit does not know the target's secrets.
            bout.say("scan" if aim.target else "scan-object", unit=key, target=aim.target, question=detail)
        case "system":
            bout.say("system-on" if aim.target else "system", unit=key, target=aim.target, name=detail)
        case "invade":
            _invade(bout, key, aim, detail, willing)


def _invade(bout: Bout, key: str, aim: Aim, effect: str, willing: bool) -> None:
    """`effect` names a system, whose effect the GM resolves. Without one it is Fragment Signal."""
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
