"""Beginning and ending encounters, rounds and turns."""

from insurgency.rules import Refusal

from .bout import Bout
from .damage import destroy, lose_hp, owed_part
from .encounter import Encounter, UnitTurn
from .skills import save
from .units import LASTING


def start_encounter(bout: Bout) -> None:
    if bout.encounter.round:
        raise Refusal("already-fighting")
    if not waiting(bout):
        raise Refusal("nobody-to-fight")
    bout.change(round=1)
    bout.let_failures_stand()
    bout.say("round", number=1)


def end_encounter(bout: Bout) -> None:
    if not bout.encounter.round:
        raise Refusal("narrative")
    require_no_hit(bout)
    bout.encounter = Encounter()
    bout.say("encounter-ends")
    for key in bout.fighters:
        lasting = {c: ends for c, ends in bout.status(key).conditions.items() if ends == LASTING}
        bout.change_status(key, conditions=lasting)


def waiting(bout: Bout) -> list[str]:
    acted = bout.encounter.acted
    return [key for key, each in bout.fighters.items() if key not in acted and not each.status.destroyed]


def due(bout: Bout) -> list[str]:
    """Lists the units that may take the next turn."""
    left = waiting(bout)
    return [key for key in left if bout.fighter(key).hostile == bout.encounter.enemies_next] or left


def begin_turn(bout: Bout, key: str) -> None:
    encounter = bout.encounter
    if not encounter.round:
        raise Refusal("narrative")
    bout.require_standing(key)
    if encounter.turn:
        raise Refusal("turn-under-way", unit=encounter.turn.unit)
    if key in encounter.acted:
        raise Refusal("has-acted", unit=key)
    if key not in due(bout):
        raise Refusal("other-side")
    if owed_part(bout.mech(key)):
        raise Refusal("part-owed", unit=key)
    bout.change(
        turn=UnitTurn(key, reeling=bout.has(key, "braced")),
        acted=(*encounter.acted, key),
        enemies_next=not bout.fighter(key).hostile,
        reacted=(),
    )
    bout.say("turn", unit=key)


def require_no_hit(bout: Bout) -> None:
    if bout.encounter.hits:
        raise Refusal("hit-waiting", unit=bout.encounter.hits[0].unit)


def end_turn(bout: Bout, key: str) -> None:
    if not bout.is_active(key):
        raise Refusal("not-its-turn", unit=key)
    require_no_hit(bout)
    if burn := bout.mech(key).burn:
        if save(bout, key, "engineering"):
            bout.change_mech(key, burn=0)
            bout.say("burn-out", unit=key)
        else:
            bout.say("burns-on", unit=key)
            lose_hp(bout, key, burn)
    for condition, ends in bout.status(key).conditions.items():
        if ends == 1:
            bout.relieve(key, condition)
    conditions = bout.status(key).conditions
    bout.change_status(key, conditions={c: max(LASTING, ends - 1) for c, ends in conditions.items()})
    bout.change(turn=None, volleys=())
    bout.let_failures_stand()
    bout.say("turn-ends", unit=key)
    if meltdown := bout.mech(key).meltdown:
        bout.change_mech(key, meltdown=meltdown - 1)
        if meltdown == 1:
            destroy(bout, key)
    move_on(bout)


def move_on(bout: Bout) -> None:
    """Opens the next round, if nobody is left to act in this one."""
    encounter = bout.encounter
    if encounter.round and encounter.acted and not encounter.turn and not waiting(bout):
        bout.change(round=encounter.round + 1, acted=(), enemies_next=False, reactions=())
        bout.say("round", number=encounter.round + 1)


def remove(bout: Bout, key: str) -> None:
    bout.withdraw(key)
    if bout.is_active(key):
        bout.change(turn=None, volleys=())
    del bout.fighters[key]
