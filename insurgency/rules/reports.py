"""What the players learn of a round. These types have no field for a secret."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from .dice import Faces
from .execution import DangerRoll, EffectRoll, Outcome, WatcherOutcome, is_graded, raid_rolls
from .plans import Order
from .pools import Pool
from .ruleset import Frozen, Grade, Rules, WatcherRules
from .symbols import WatcherSign


class TribeEffect(Frozen, frozen=True):
    value: Literal["insurgency", "population"]
    label: str
    faces: Faces
    rolled: int
    halved: bool
    change: int

    @property
    def graded(self) -> bool:
        return is_graded(self.label)


class OperationReport(Frozen, frozen=True):
    order: Order
    pool: Pool
    dangers: tuple[DangerRoll, ...]
    success: bool
    played: bool
    faces: Faces
    effects: tuple[TribeEffect, ...]
    hurt_watchers: bool
    grade: Grade | None = None

    @property
    def label(self) -> str:
        return f"{self.order.id}/success"

    @property
    def lost(self) -> list[str]:
        return [cell for roll in self.dangers for cell in roll.lost]


class WatcherReport(Frozen, frozen=True):
    """What the Watchers were seen or felt to do. An operation that players do not see has no name."""

    habitat: str
    name: str | None
    effects: tuple[TribeEffect, ...]
    dangers: tuple[DangerRoll, ...]
    abandoned_checkpoint: bool
    # The GM may have chosen a sign for the operation. Like the name, it is told only if that is seen.
    sign: WatcherSign | None = None

    @property
    def lost(self) -> list[str]:
        return [cell for roll in self.dangers for cell in roll.lost]

    def beside(self, operations: Iterable[OperationReport]) -> "WatcherReport":
        """Returns this report with a raid's rolls made moot for cells that fell in their own operations."""
        fallen = {cell for report in operations for cell in report.lost}
        return replace(self, dangers=raid_rolls(self.dangers, fallen))


def tribe_effects(effects: tuple[EffectRoll, ...]) -> tuple[TribeEffect, ...]:
    return tuple(
        TribeEffect(e.value, e.label, e.faces, e.rolled, e.halved, e.change)
        for e in effects
        if e.value != "capacity"
    )


def report_operation(rules: Rules, outcome: Outcome) -> OperationReport:
    """A Watcher modifier shows only where it changed the dice that were rolled."""
    unwatched = replace(outcome.pool, watchers=0)
    touched = not outcome.played and unwatched.dice != outcome.pool.dice
    dangers = []
    for roll in outcome.dangers:
        plain = replace(roll.danger, watchers=0)
        dangers.append(replace(roll, danger=plain) if plain.dice == roll.danger.dice else roll)
    success, grade = bool(outcome.success), outcome.grade
    # This follows from the operation's type and grade. Going by the amount would give a fortification away,
    # when it halves a 1 to nothing.
    hurts = rules.repertoire[outcome.order.type].hurts_watchers or (
        grade is not None and rules.grading(grade).hurts_watchers
    )
    return OperationReport(
        outcome.order,
        outcome.pool if touched else unwatched,
        tuple(dangers),
        success,
        outcome.played,
        outcome.faces,
        tribe_effects(outcome.effects),
        success and hurts,
        grade,
    )


def report_watchers(watchers: WatcherRules, outcome: WatcherOutcome) -> WatcherReport | None:
    operation = watchers.repertoire[outcome.order.type]
    effects = tribe_effects(outcome.effects)
    if not operation.seen:
        # A roll that changed nothing was not felt.
        effects = tuple(effect for effect in effects if effect.change)
    if not (operation.seen or effects or outcome.dangers or operation.abandons_checkpoint):
        return None
    name, sign = (operation.name, operation.sign) if operation.seen else (None, None)
    return WatcherReport(
        outcome.order.habitat, name, effects, outcome.dangers, operation.abandons_checkpoint, sign
    )
