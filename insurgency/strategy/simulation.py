"""Playing a campaign on, by the same engine as real play. A run depends only on the seed and its number."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Annotated, Literal

from msgspec import Meta

from insurgency.rules import (
    Execution,
    Order,
    Position,
    RandomDice,
    Ruleset,
    Verdict,
    WatcherOrder,
    apply_unrest,
    decide_mission,
    execute,
    keep_records,
    roll_unrest,
)
from insurgency.rules.editions import take_up
from insurgency.rules.ruleset import Frozen

from .advisor import Advisor
from .measure import Aim, Appetite
from .random_play import random_plan, random_watcher_plan
from .watcher_advisor import WatcherAdvisor, WatcherAim


class Styles(Frozen, frozen=True):
    resistance: Aim | Literal["random"] = "balanced"
    appetite: Appetite = "steady"
    watchers: WatcherAim | Literal["random"] = "balanced"
    # The percent of played missions that succeed. With None they are rolled like any operation.
    mission: Annotated[int, Meta(ge=0, le=100)] | None = None


class Start(Frozen, frozen=True):
    """Where a campaign stands. A round that has begun keeps its `ruleset`, and what is sealed or rolled."""

    ruleset: Ruleset
    round: int
    position: Position
    capacity: int
    unplayed: bool = False
    begun: bool = False
    sealed: tuple[tuple[Order, ...], tuple[WatcherOrder, ...]] | None = None
    execution: Execution | None = None


class Sides:
    """Both sides' planners under one ruleset."""

    def __init__(self, ruleset: Ruleset, styles: Styles) -> None:
        self.ruleset = ruleset
        self.resistance: Callable[[Position, Random], list[Order]]
        self.watchers: Callable[[Position, int, Random], list[WatcherOrder]]
        if styles.resistance == "random":
            self.resistance = lambda position, random: random_plan(ruleset.rules, position, random)
        else:
            advisor = Advisor(ruleset.rules, styles.resistance, styles.appetite)
            self.resistance = lambda position, _random: advisor.quick_plan(position)
        if styles.watchers == "random":
            self.watchers = lambda *known: random_watcher_plan(ruleset, *known)
        else:
            self.watchers = WatcherAdvisor(ruleset, styles.watchers).quick_plan


class Simulation:
    def __init__(self, start: Start, ruleset: Ruleset, styles: Styles) -> None:
        """`ruleset` is in force from the first round that has not begun."""
        self.start, self.styles = start, styles
        self.sides = Sides(ruleset, styles)
        self._present = self.sides if start.ruleset == ruleset else Sides(start.ruleset, styles)

    def run(self, seed: int, number: int) -> Iterator[tuple[Position, int]]:
        """The position and Capacity after each round, until the Watchers break."""
        start, ruleset = self.start, self.sides.ruleset
        random = Random(f"{seed}/{number}")
        position, capacity = start.position, start.capacity
        if start.begun and capacity:
            position, capacity = self._finish(self._present, position, capacity, random, start)
            yield position, capacity
        if self._present is not self.sides:
            position, capacity = take_up(start.ruleset, ruleset, position, capacity, start.unplayed)
        dice = RandomDice(random)
        while capacity:
            position = apply_unrest(position, roll_unrest(ruleset.rules, position, dice))
            position, capacity = self._finish(self.sides, position, capacity, random)
            yield position, capacity

    def _finish(
        self, sides: Sides, position: Position, capacity: int, random: Random, begun: Start | None = None
    ) -> tuple[Position, int]:
        ruleset, dice = sides.ruleset, RandomDice(random)
        execution = begun.execution if begun else None
        if execution is None:
            orders, watchers = (begun and begun.sealed) or (
                sides.resistance(position, random),
                sides.watchers(position, capacity, random),
            )
            execution = execute(ruleset, position, orders, watchers, dice)
        if execution.open_mission:
            verdict: Verdict = "roll"
            if self.styles.mission is not None:
                verdict = "success" if random.random() * 100 < self.styles.mission else "failure"
            execution = execution.with_outcome(decide_mission(ruleset, execution, verdict, dice))
        records = keep_records(ruleset, position, capacity, execution)
        return records.position, records.capacity
