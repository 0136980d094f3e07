"""A step runs one action on a working copy of the table, and turns the changes into events."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from insurgency.kits import concealment
from insurgency.kits.combat.bout import Bout
from insurgency.kits.combat.turns import move_on
from insurgency.kits.steps import Note, RolledDice, StepRecorder
from insurgency.rules import Dice

from .happenings import MissionSecret, MissionStep
from .pieces import Dossier, named
from .table import MissionTable, Pieces

_NAME_A_SYSTEM = ("system", "system-on", "system-effect", "protocol-on", "protocol-off")


class Step(Pieces):
    def __init__(self, before: MissionTable, dice: Dice) -> None:
        super().__init__(dict(before.units), dict(before.dossiers), before.stage)
        # `screen` takes the place of a unit's key in a note or roll that only the GM sees. It includes the
        # log's length, since a secret step does not raise `seen` and its dice still need their own label.
        self.screen = f"gm-{len(before.log)}"
        self.before = before
        self.recorder = StepRecorder(dice, f"table/{before.seen}/", {*before.unseen, self.screen})
        self.say = self.recorder.say
        self.shown = ""
        self.recorded: list[MissionStep | MissionSecret] = []

    def confide(self, key: str, code: str, **about: str | int) -> None:
        """Log a note that would give away this unit's numbers, for those who may know them."""
        self.say(code, (), key, unit=key, **about)

    def change_unit(self, key: str, **changes: Any) -> None:
        self.units[key] = replace(self.units[key], **changes)

    def change_dossier(self, key: str, **changes: Any) -> None:
        self.dossiers[key] = replace(self.dossiers.get(key, Dossier()), **changes)

    def change_sheet(self, key: str, **changes: Any) -> None:
        change = self.change_unit if self.units[key].sheet else self.change_dossier
        change(key, sheet=replace(self.sheet(key), **changes))

    def change_stage(self, **changes: Any) -> None:
        self.stage = replace(self.stage, **changes)

    def reveal(self, key: str) -> None:
        if self.units[key].sheet is None:
            self.change_unit(key, sheet=self.sheet(key))
            self.change_dossier(key, sheet=None)
        self.say("revealed", unit=key)

    def end_round(self) -> None:
        for key, unit in self.units.items():
            self.change_unit(key, stance=concealment.end_round(unit.stance))

    @contextmanager
    def bout(self) -> Iterator[Bout]:
        fighters, number = self.fighters(), self.stage.encounter.round
        bout = Bout(fighters, self.stage.encounter, self.recorder)
        yield bout
        move_on(bout)
        self.change_stage(encounter=bout.encounter)
        for key, fighter in bout.fighters.items():
            if fighter is not fighters[key]:
                self.change_unit(key, status=fighter.status)
                self.change_sheet(key, mech=fighter.mech)
        # Combat and concealment share one round, so a new combat round ends the other too.
        if number and bout.encounter.round != number:
            self.end_round()

    def events(self, typed: bool) -> list[MissionStep | MissionSecret]:
        before, everyone = self.before, self.before.units | self.units
        unseen = {key for key, unit in everyone.items() if unit.sheet is None} | {self.screen}
        public: list[Note] = []
        secret: list[Note] = []
        for note in self.recorder.notes:
            hidden = note.private in unseen
            if note.code in _NAME_A_SYSTEM and note.about["unit"] in unseen:
                hidden = True
                public.append(Note("unknown-system", named({"unit": note.about["unit"]}, everyone)))
            (secret if hidden else public).append(
                replace(note, about=named(note.about, everyone), private="")
            )
        open_rolls: list[RolledDice] = []
        secret_rolls: list[RolledDice] = []
        for roll in () if typed else self.recorder.rolls:
            (secret_rolls if roll.private in unseen else open_rolls).append(replace(roll, private=""))
        units = {key: self.units.get(key) for key in everyone if self.units.get(key) != before.units.get(key)}
        dossiers = {key: each for key, each in self.dossiers.items() if each != before.dossiers.get(key)}
        stage = None if self.stage == before.stage else self.stage
        events: list[MissionStep | MissionSecret] = []
        if public or units or stage:
            events.append(MissionStep(tuple(public), units, stage, typed=typed, rolls=tuple(open_rolls)))
        if secret or dossiers:
            events.append(MissionSecret(tuple(secret), dossiers, bool(events), tuple(secret_rolls), typed))
        return events
