"""What a unit may still do in its turn, and whether it may react."""

from typing import Literal

from insurgency.rules import Refusal

from .bout import Bout
from .encounter import UnitTurn

Cost = Literal["quick", "full"]


def able_turn(bout: Bout, key: str) -> UnitTurn:
    turn = bout.encounter.turn
    if not bout.encounter.round:
        raise Refusal("narrative")
    bout.require_standing(key)
    if turn is None or turn.unit != key:
        raise Refusal("not-its-turn", unit=key)
    if bout.has(key, "stunned"):
        raise Refusal("stunned", unit=key)
    return turn


def free_turn(bout: Bout, key: str) -> UnitTurn:
    """Returns the unit's turn, provided that it may still move, take free actions and overcharge."""
    turn = able_turn(bout, key)
    if turn.reeling:
        raise Refusal("reeling")
    return turn


def carry_on(bout: Bout) -> None:
    """Closes the previous action, so that it can no longer be followed up or pushed."""
    bout.change_turn(begun=True)
    bout.change(volleys=())
    bout.let_failures_stand()


def spend(bout: Bout, key: str, cost: Cost, action: str) -> None:
    turn = able_turn(bout, key)
    if turn.reeling and (cost == "full" or turn.quick):
        raise Refusal("reeling")
    if cost == "full":
        # One quick action can count as the one from overcharging, whichever came first.
        if turn.full or len(turn.quick) > turn.extra:
            raise Refusal("no-full-action")
        bout.change_turn(full=True, quick=(), extra=turn.extra and not turn.quick)
    elif not turn.full and len(turn.quick) < 2 and action not in turn.quick:
        bout.change_turn(quick=(*turn.quick, action))
    elif turn.extra:
        bout.change_turn(extra=False)
    else:
        raise Refusal("no-quick-action" if turn.full or len(turn.quick) == 2 else "same-quick-action")
    carry_on(bout)


def react(bout: Bout, key: str, reaction: str) -> None:
    encounter = bout.encounter
    bout.require_standing(key)
    obstacles = {
        "no-turn": encounter.turn is None,
        "stunned": bout.has(key, "stunned"),
        "braced": bout.has(key, "braced"),
        "grappling": bool(bout.grapples_of(key)),
        "reacted-this-turn": key in encounter.reacted,
        "reacted-this-round": (key, reaction) in encounter.reactions,
    }
    for code, holds in obstacles.items():
        if holds:
            raise Refusal(code, unit=key)
    bout.change(reacted=(*encounter.reacted, key), reactions=(*encounter.reactions, (key, reaction)))
    bout.relieve(key, "hidden")
