"""Narrative checks, saves and contests."""

from msgspec.structs import replace

from insurgency.rules import Refusal

from ..checks import TARGET, Check, Result
from .bout import BOLSTER, Bout
from .budget import spend
from .units import Stat, TriedCheck


def as_it_stands(bout: Bout, key: str, check: Check) -> Check:
    """Returns the check with the unit's Bolstered and Impaired counted in, so that its odds are right."""
    accuracy = check.accuracy + BOLSTER * bout.has(key, "bolstered")
    return replace(check, accuracy=accuracy, difficulty=check.difficulty + bout.has(key, "impaired"))


def pay_for_check(bout: Bout, key: str) -> None:
    """In an encounter a check is a full action."""
    if bout.encounter.round:
        spend(bout, key, "full", "skill-check")
    elif bout.fighter(key).hostile:
        raise Refusal("only-responds")


def attempt(bout: Bout, key: str, check: Check, goal: str, price: str = "", changed: bool = False) -> Result:
    pay_for_check(bout, key)
    failed = bout.status(key).failed
    if failed and failed.goal.casefold() == goal.casefold() and not changed:
        raise Refusal("nothing-changed", field="goal")
    bout.say("attempt", unit=key, goal=goal, kind=check.kind)
    if price:
        bout.say("price", price=price)
    return _roll(bout, key, TriedCheck(goal, check))


def pushable(bout: Bout, key: str) -> TriedCheck:
    failed = bout.status(key).failed
    if failed is None or failed.pushed:
        raise Refusal("nothing-to-push")
    return TriedCheck(failed.goal, failed.check.pushed(), pushed=True)


def push(bout: Bout, key: str) -> Result:
    again = pushable(bout, key)
    bout.say("push", unit=key, goal=again.goal)
    return _roll(bout, key, again)


def _roll(bout: Bout, key: str, tried: TriedCheck) -> Result:
    result = tried.check.result(bout.test(key, tried.check.bonus, tried.check.net))
    bout.change_status(key, failed=tried if result == "failure" else None)
    bout.say(f"check-{result}")
    return result


def save(bout: Bout, key: str, stat: Stat | None, target: int = TARGET, net: int = 0, bonus: int = 0) -> bool:
    passed = bout.test(key, bonus + (getattr(bout.mech(key), stat) if stat else 0), net) >= target
    bout.say("save-passed" if passed else "save-failed", unit=key, stat=stat or "plain", number=target)
    return passed


def contest(bout: Bout, key: str, stat: Stat, rival: str, rival_stat: Stat) -> bool:
    """Returns whether `key` wins the contest. It began the contest, so it wins a tie."""
    total = bout.test(key, getattr(bout.mech(key), stat))
    won = total >= bout.test(rival, getattr(bout.mech(rival), rival_stat), whose="rival-")
    bout.say("contest", unit=key if won else rival, target=rival if won else key)
    return won
