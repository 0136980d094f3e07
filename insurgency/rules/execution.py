"""The execution phase: every roll of the round, from the values as they stood in planning."""

from collections.abc import Collection, Iterable, Sequence
from operator import attrgetter
from typing import ClassVar, Literal

from msgspec.structs import replace

from .dice import Dice, Faces
from .plans import Order, WatcherOrder
from .pools import Danger, Pool, dangers, success_pool
from .position import Position
from .ruleset import Effect, Frozen, Grade, Rules, Ruleset, Squads, Value, WatcherOperationType

Verdict = Literal["failure", "costly", "success", "triumph", "roll"]

_UNWATCHED = WatcherOperationType("none", "none", "", Squads())


def is_graded(label: str) -> bool:
    # A Watcher roll's label also holds "/grade/" if the GM has called a tribe "grade".
    return "/grade/" in label and not label.startswith("watchers/")


class EffectRoll(Frozen, frozen=True):
    value: Value
    label: str
    faces: Faces
    rolled: int
    halved: bool = False

    @property
    def change(self) -> int:
        # Halving rounds the size down, whichever way the value moves.
        return int(self.rolled / 2) if self.halved else self.rolled

    @property
    def graded(self) -> bool:
        return is_graded(self.label)


class DangerRoll(Frozen, frozen=True):
    moot: ClassVar[bool] = False
    danger: Danger
    label: str
    faces: Faces

    @property
    def lost(self) -> tuple[str, ...]:
        return self.danger.cells if 1 in self.faces else ()

    @property
    def graded(self) -> bool:
        return is_graded(self.label)


class MootRoll(DangerRoll, frozen=True):
    """A raid's roll for a cell that its own operation destroyed in the same round. It is never stored."""

    moot: ClassVar = True

    @property
    def lost(self) -> tuple[str, ...]:
        return ()


def raid_rolls(rolls: Iterable[DangerRoll], fallen: Collection[str]) -> tuple[DangerRoll, ...]:
    """Marks a raid's rolls for `fallen` cells as moot. All are rolled (R17), but a cell is lost only once."""
    return tuple(
        MootRoll(roll.danger, roll.label, roll.faces) if roll.danger.cells[0] in fallen else roll
        for roll in rolls
    )


class Outcome(Frozen, frozen=True):
    """How a Resistance operation went. `success` is None while the played mission is still open."""

    order: Order
    pool: Pool
    dangers: tuple[DangerRoll, ...]
    success: bool | None = None
    played: bool = False
    faces: Faces = ()
    effects: tuple[EffectRoll, ...] = ()
    grade: Grade | None = None

    @property
    def label(self) -> str:
        return f"{self.order.id}/success"

    @property
    def lost(self) -> list[str]:
        return [cell for roll in self.dangers for cell in roll.lost]


class WatcherOutcome(Frozen, frozen=True):
    order: WatcherOrder
    effects: tuple[EffectRoll, ...]
    dangers: tuple[DangerRoll, ...]


class Execution(Frozen, frozen=True):
    outcomes: tuple[Outcome, ...]
    watchers: tuple[WatcherOutcome, ...]

    @property
    def open_mission(self) -> Outcome | None:
        return next((outcome for outcome in self.outcomes if outcome.success is None), None)

    @property
    def fallen(self) -> set[str]:
        return {cell for outcome in self.outcomes for cell in outcome.lost}

    def with_outcome(self, new: Outcome) -> "Execution":
        return Execution(
            tuple(new if o.order.id == new.order.id else o for o in self.outcomes), self.watchers
        )


def execute(
    ruleset: Ruleset,
    position: Position,
    orders: Iterable[Order],
    watchers: Sequence[WatcherOrder],
    dice: Dice,
) -> Execution:
    """Rolls two legal plans. The played mission rolls its danger now, and the rest in `decide_mission`."""
    rules = ruleset.rules
    watching = {order.habitat: ruleset.watchers.repertoire[order.type] for order in watchers}
    outcomes = []
    for order in sorted(orders, key=attrgetter("id")):
        watch = watching.get(order.habitat, _UNWATCHED)
        risks = [_roll_danger(order.id, d, dice) for d in dangers(rules, position, order, watch.danger_dice)]
        outcome = Outcome(order, success_pool(rules, position, order, watch.success_dice), tuple(risks))
        outcomes.append(outcome if order.is_mission else _decide(ruleset, outcome, watch, "roll", dice))
    deployed = [
        _roll_watchers(position, order, watching[order.habitat], dice)
        for order in sorted(watchers, key=attrgetter("habitat"))
    ]
    return Execution(tuple(outcomes), tuple(deployed))


def decide_mission(ruleset: Ruleset, execution: Execution, verdict: Verdict, dice: Dice) -> Outcome:
    mission = execution.open_mission
    if mission is None:
        raise ValueError("No mission is open.")
    there = [w.order.type for w in execution.watchers if w.order.habitat == mission.order.habitat]
    watch = ruleset.watchers.repertoire[there[0]] if there else _UNWATCHED
    if verdict == "costly" or verdict == "triumph":
        return _grade(ruleset.rules, _decide(ruleset, mission, watch, "success", dice), watch, verdict, dice)
    return _decide(ruleset, mission, watch, verdict, dice)


def _grade(rules: Rules, success: Outcome, watch: WatcherOperationType, grade: Grade, dice: Dice) -> Outcome:
    grading, prefix = rules.grading(grade), f"{success.order.id}/grade"
    left = tuple(cell for roll in success.dangers if not roll.lost for cell in roll.danger.cells)
    crews = [left] if rules.shared_danger and left else [(cell,) for cell in left]
    risks = [_roll_danger(prefix, Danger(c, grading.danger_dice), dice) for c in crews if grading.danger_dice]
    return replace(
        success,
        dangers=(*success.dangers, *risks),
        effects=success.effects + _roll_against(watch, prefix, grading.effects, dice),
        grade=grade,
    )


def _decide(
    ruleset: Ruleset, outcome: Outcome, watch: WatcherOperationType, verdict: Verdict, dice: Dice
) -> Outcome:
    order = outcome.order
    played = verdict != "roll"
    count = 0 if played else outcome.pool.dice
    faces = dice.roll(outcome.label, count) if count else ()
    success = verdict == "success" or 6 in faces
    effects = (
        _roll_against(watch, order.id, ruleset.rules.repertoire[order.type].effects, dice) if success else ()
    )
    return Outcome(order, outcome.pool, outcome.dangers, success, played, faces, effects)


def _roll_against(
    watch: WatcherOperationType, prefix: str, effects: tuple[Effect, ...], dice: Dice
) -> tuple[EffectRoll, ...]:
    rolls = []
    for effect in effects:
        roll = _roll_effect(prefix, effect, dice)
        if (watch.halves_insurgency and effect.value == "insurgency" and roll.rolled > 0) or (
            watch.halves_capacity and effect.value == "capacity" and roll.rolled < 0
        ):
            roll = replace(roll, halved=True)
        rolls.append(roll)
    return tuple(rolls)


def _roll_watchers(
    position: Position, order: WatcherOrder, operation: WatcherOperationType, dice: Dice
) -> WatcherOutcome:
    prefix = f"watchers/{order.habitat}"
    raided = (
        sorted(c for c, home in position.cells.items() if home == order.habitat)
        if operation.raid_dice
        else ()
    )
    return WatcherOutcome(
        order,
        tuple([_roll_effect(prefix, effect, dice) for effect in operation.effects]),
        tuple([_roll_danger(prefix, Danger((cell,), operation.raid_dice), dice) for cell in raided]),
    )


def _roll_effect(prefix: str, effect: Effect, dice: Dice) -> EffectRoll:
    label = f"{prefix}/{effect.value}"
    faces = dice.roll(label, abs(effect.roll.dice)) if effect.roll.dice else ()
    return EffectRoll(effect.value, label, faces, effect.roll.total(faces))


def _roll_danger(prefix: str, danger: Danger, dice: Dice) -> DangerRoll:
    label = f"{prefix}/danger/{danger.cells[0]}" if len(danger.cells) == 1 else f"{prefix}/danger"
    count = danger.dice
    return DangerRoll(danger, label, dice.roll(label, count) if count else ())
