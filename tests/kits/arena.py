"""A fight to try rules in: Ada and Bo against Rex and Tor, with dice that are given in advance."""

from contextlib import contextmanager

import pytest

from insurgency.kits.combat import attacks, turns
from insurgency.kits.combat.attacks import Aim
from insurgency.kits.combat.bout import Bout
from insurgency.kits.combat.encounter import Encounter
from insurgency.kits.combat.units import Fighter, Mech, Weapon
from insurgency.kits.steps import StepRecorder
from insurgency.rules import Refusal

WEAPONS = (
    Weapon("rifle", dice=0, bonus=3),
    Weapon("pistol", size="auxiliary", dice=0, bonus=1, threat=3),
    Weapon("blade", "melee", mount=2, dice=0, bonus=2),
    Weapon("cannon", size="superheavy", mount=3, dice=2, bonus=1),
    Weapon("mortar", mount=4, dice=0, bonus=2, area=True),
)


class Queue:
    """Hands out faces in order, and fails if a rule asks for a die that the test did not foresee."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, label, count, sides=6):
        taken, self.faces = tuple(self.faces[:count]), self.faces[count:]
        assert len(taken) == count and max(taken) <= sides, f"{count}d{sides} for {label}"
        return taken


class Arena(Bout):
    def __init__(self, turn="ada", **mechs):
        names = {"ada": False, "bo": False, "rex": True, "tor": True}
        fighters = {k: Fighter(h, Mech(**{"weapons": WEAPONS} | mechs.get(k, {}))) for k, h in names.items()}
        self.dice = Queue()
        super().__init__(fighters, Encounter(), StepRecorder(self.dice))
        if turn:
            turns.start_encounter(self)
            self.change(enemies_next=names[turn])
            turns.begin_turn(self, turn)

    def do(self, rule, *arguments, dice=(), **options):
        self.dice.faces = list(dice)
        self.recorder.notes.clear()
        result = rule(self, *arguments, **options)
        assert not self.dice.faces, "Not every die was rolled."
        return result

    def refusal(self, rule, *arguments, **options):
        with pytest.raises(Refusal) as refused:
            rule(self.aside(), *arguments, **options)
        return refused.value.code

    def fire(self, weapon="rifle", manner="skirmish", dice=(10,), by="ada", target="rex", bonus=0, **aim):
        self.do(attacks.fire, by, manner, weapon, [Aim(target, **aim)], bonus, dice=dice)

    def cannot_fire(self, weapon="rifle", manner="skirmish", by="ada", target="rex", bonus=0, **aim):
        return self.refusal(attacks.fire, by, manner, weapon, [Aim(target, **aim)], bonus)

    def pass_to(self, key, dice=()):
        """End the present turn and give one to `key`, whoever is due."""
        self.change(hits=())
        self.do(turns.end_turn, self.encounter.turn.unit, dice=dice)
        self.change(acted=(), enemies_next=self.fighter(key).hostile)
        turns.begin_turn(self, key)

    def noted(self, code, part=None):
        found = [note.about for note in self.recorder.notes if note.code == code]
        return [about[part] for about in found] if part else found

    @property
    def total(self):
        return next(note.about["total"] for note in self.recorder.notes if note.code.startswith("d20"))

    def conditions(self, key):
        return set(self.status(key).conditions)


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as refusal:
        yield
    assert refusal.value.code == code
