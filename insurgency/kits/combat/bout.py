"""A working copy of a fight, with the questions and small changes that every action needs."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from insurgency.rules import Refusal

from ..steps import StepRecorder
from .encounter import Encounter, Grapple, Volley
from .units import LASTING, Condition, Fighter, Mech, UnitStatus

BOLSTER = 2
STUNNED_EVASION = 5


class Bout:
    def __init__(self, fighters: Mapping[str, Fighter], encounter: Encounter, recorder: StepRecorder) -> None:
        self.fighters, self.encounter, self.recorder = dict(fighters), encounter, recorder
        self.say = recorder.say

    def aside(self) -> "Bout":
        """Returns a copy of the fight that rolls the same dice, but whose changes and notes are dropped."""
        return Bout(self.fighters, self.encounter, self.recorder.unheard())

    def fighter(self, key: str) -> Fighter:
        if key not in self.fighters:
            raise Refusal("no-such-unit")
        return self.fighters[key]

    def mech(self, key: str) -> Mech:
        return self.fighter(key).mech

    def status(self, key: str) -> UnitStatus:
        return self.fighter(key).status

    def change_mech(self, key: str, **changes: Any) -> None:
        self.fighters[key] = replace(self.fighter(key), mech=replace(self.mech(key), **changes))

    def change_status(self, key: str, **changes: Any) -> None:
        self.fighters[key] = replace(self.fighter(key), status=replace(self.status(key), **changes))

    def change(self, **changes: Any) -> None:
        self.encounter = replace(self.encounter, **changes)

    def change_turn(self, **changes: Any) -> None:
        if self.encounter.turn:
            self.change(turn=replace(self.encounter.turn, **changes))

    def is_active(self, key: str) -> bool:
        return self.encounter.turn is not None and self.encounter.turn.unit == key

    def require_standing(self, key: str) -> None:
        if self.status(key).destroyed:
            raise Refusal("destroyed", unit=key)

    def are_hostile(self, key: str, other: str) -> bool:
        return self.fighter(key).hostile != self.fighter(other).hostile

    def let_failures_stand(self) -> None:
        """Ends the chance to push any failed check, since a push must follow the failure at once."""
        for key, fighter in self.fighters.items():
            if (failed := fighter.status.failed) and not failed.pushed:
                self.change_status(key, failed=replace(failed, pushed=True))

    def keep_volley(self, volley: Volley) -> None:
        self.change(volleys=(*(each for each in self.encounter.volleys if each.unit != volley.unit), volley))

    # Conditions

    def has(self, key: str, condition: Condition) -> bool:
        conditions = self.status(key).conditions
        if condition == "slowed" and "prone" in conditions:
            return True
        if condition == "immobilized" and any(held.smaller == key for held in self.encounter.grapples):
            return True
        return condition in conditions

    def turn_ends(self, key: str, turns: int = 1) -> int:
        """Counts the unit's turn ends until its next `turns` turns are over. A turn under way adds one."""
        return turns + self.is_active(key)

    def afflict(self, key: str, condition: Condition, lasting: bool = False) -> None:
        conditions = self.status(key).conditions
        ends = LASTING if lasting or conditions.get(condition) == LASTING else self.turn_ends(key)
        self.change_status(key, conditions=conditions | {condition: ends})
        self.say("afflicted" if ends == LASTING else "afflicted-for-a-turn", unit=key, condition=condition)

    def relieve(self, key: str, condition: Condition) -> None:
        conditions = self.status(key).conditions
        if condition in conditions:
            self.change_status(key, conditions={c: ends for c, ends in conditions.items() if c != condition})
            self.say("relieved", unit=key, condition=condition)

    def evasion(self, key: str) -> int:
        evasion = self.mech(key).evasion
        return min(evasion, STUNNED_EVASION) if self.has(key, "stunned") else evasion

    # Who stands where

    def neighbours(self, key: str) -> list[str]:
        return [a if b == key else b for a, b in self.encounter.adjacent if key in (a, b)]

    def place(self, key: str, neighbours: list[str]) -> None:
        """Sets the unit's neighbours, and ends any grapple with a unit that is no longer one of them."""
        pairs = {pair for pair in self.encounter.adjacent if key not in pair}
        pairs |= {(min(key, other), max(key, other)) for other in neighbours}
        self.change(adjacent=tuple(sorted(pairs)))
        for held in self.grapples_of(key):
            if held.attacker not in self.neighbours(held.defender):
                self.end_grapple(held)

    def ignores_engagement(self, key: str) -> bool:
        turn = self.encounter.turn
        return self.has(key, "hidden") or (turn is not None and turn.unit == key and turn.disengaged)

    def is_engaged(self, key: str) -> bool:
        return not self.ignores_engagement(key) and any(
            not self.has(o, "hidden") for o in self.neighbours(key)
        )

    def grapples_of(self, key: str) -> list[Grapple]:
        return [held for held in self.encounter.grapples if key in (held.attacker, held.defender)]

    def end_grapple(self, held: Grapple) -> None:
        self.change(grapples=tuple(each for each in self.encounter.grapples if each != held))
        self.say("grapple-ends", unit=held.attacker, target=held.defender)

    def withdraw(self, key: str) -> None:
        """Ends the unit's adjacencies and grapples, and drops the hits that wait for it."""
        self.place(key, [])
        self.change(hits=tuple(hit for hit in self.encounter.hits if hit.unit != key))

    # Rolls

    def d20(self, key: str, bonus: int, net: int, whose: str = "") -> int:
        """Returns the total. `net` is accuracy minus difficulty, and one d6 is rolled for each point."""
        net -= self.has(key, "impaired")
        (face,) = self.recorder.roll(f"{whose}d20", 1, 20, key)
        faces = self.recorder.roll(f"{whose}edge", abs(net), private=key)
        edge = max(faces, default=0) * (1 if net > 0 else -1)
        total = face + bonus + edge
        code = "d20" if not net else "d20-accurate" if net > 0 else "d20-difficult"
        self.say(code, faces, key, unit=key, face=face, bonus=bonus, edge=edge, total=total)
        return total

    def test(self, key: str, bonus: int, net: int = 0, whose: str = "") -> int:
        """Rolls a check or save and returns its total. The roll uses up the unit's Bolster."""
        total = self.d20(key, bonus, net + BOLSTER * self.has(key, "bolstered"), whose)
        self.relieve(key, "bolstered")
        return total
