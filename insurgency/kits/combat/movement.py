"""Moving, engagement and hiding. Distances are entered, not measured."""

from collections.abc import Sequence

from insurgency.rules import Refusal

from .bout import Bout
from .budget import carry_on, free_turn, spend
from .skills import contest


def _require_mobile(bout: Bout, key: str) -> None:
    if bout.has(key, "immobilized"):
        raise Refusal("immobilized", unit=key)


def movement_left(bout: Bout, key: str) -> int:
    turn = free_turn(bout, key)
    _require_mobile(bout, key)
    if turn.stopped or turn.moved >= bout.mech(key).speed:
        raise Refusal("no-move-left")
    return bout.mech(key).speed - turn.moved


def move(bout: Bout, key: str, spaces: int, next_to: Sequence[str] = ()) -> None:
    """`next_to` lists the hostile units that are adjacent to this one after the move."""
    if spaces > (left := movement_left(bout, key)):
        raise Refusal("too-far", field="spaces", most=left)
    bout.change_turn(moved=free_turn(bout, key).moved + spaces)
    carry_on(bout)
    bout.say("move", unit=key, spaces=spaces)
    _arrive(bout, key, next_to)


def boost(bout: Bout, key: str, spaces: int, next_to: Sequence[str] = ()) -> None:
    spend(bout, key, "quick", "boost")
    _require_mobile(bout, key)
    if bout.has(key, "slowed"):
        raise Refusal("slowed", unit=key)
    if bout.grapples_of(key):
        raise Refusal("grappling", unit=key)
    if spaces > bout.mech(key).speed:
        raise Refusal("too-far", field="spaces", most=bout.mech(key).speed)
    bout.change_turn(boosted=True)
    bout.say("boost", unit=key, spaces=spaces)
    bout.relieve(key, "hidden")
    _arrive(bout, key, next_to)


def _arrive(bout: Bout, key: str, next_to: Sequence[str]) -> None:
    met = [other for other in next_to if other not in bout.neighbours(key) and not bout.has(other, "hidden")]
    dragged = [held.smaller for held in bout.grapples_of(key)]
    bout.place(key, [*next_to, *dragged])
    for other in () if bout.ignores_engagement(key) else met:
        stops = bout.status(other).size >= bout.status(key).size
        bout.say("engages-and-stops" if stops else "engages", unit=key, target=other)
        if stops:
            bout.change_turn(stopped=True)


def stand_up(bout: Bout, key: str) -> None:
    if not bout.has(key, "prone"):
        raise Refusal("not-prone", unit=key)
    turn = free_turn(bout, key)
    _require_mobile(bout, key)
    if turn.moved or turn.stopped:
        raise Refusal("no-move-left")
    bout.change_turn(stopped=True)
    carry_on(bout)
    bout.relieve(key, "prone")


def disengage(bout: Bout, key: str) -> None:
    spend(bout, key, "full", "disengage")
    bout.change_turn(disengaged=True)
    bout.say("disengage", unit=key)


def hide(bout: Bout, key: str, covered: bool) -> None:
    spend(bout, key, "quick", "hide")
    if bout.is_engaged(key):
        raise Refusal("engaged", unit=key)
    if not (covered or bout.has(key, "invisible")):
        raise Refusal("no-cover", field="covered")
    bout.afflict(key, "hidden", lasting=True)


def lose_cover(bout: Bout, key: str) -> None:
    if not bout.has(key, "hidden"):
        raise Refusal("not-hidden", unit=key)
    bout.relieve(key, "hidden")


def search(bout: Bout, key: str, target: str, distance: int) -> None:
    spend(bout, key, "quick", "search")
    if distance > bout.mech(key).sensors:
        raise Refusal("beyond-sensors", field="distance", most=bout.mech(key).sensors)
    bout.say("search", unit=key, target=target)
    if bout.are_hostile(key, target):
        bout.relieve(key, "hidden")
    if contest(bout, key, "systems", target, "agility"):
        bout.relieve(target, "hidden")
