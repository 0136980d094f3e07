"""The ruleset as data. `Rules` is what everyone may know; `WatcherRules` is the GM's alone."""

from functools import cached_property
from operator import attrgetter
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from .symbols import SIGN_WORDS, PlainShape, Shape, Sign, WatcherSign, in_place_of, suggested_by, watcher_sign

MAX_DICE = 50
MAX_TRIBES = 50
MAX_CELLS = 500
MAX_POPULATION = 1_000_000
MAX_INSURGENCY = 100
MAX_CAPACITY = 10_000
MAX_VALLEY_POPULATION = MAX_TRIBES * MAX_POPULATION
MAX_CLAUSES = 5
MAX_ENDING_TITLE = 60

Key = Annotated[str, Meta(pattern=r"\A[a-z0-9][a-z0-9-]*\Z", max_length=60)]
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Text = Annotated[str, Meta(max_length=300)]
Count = Annotated[int, Meta(ge=0, le=MAX_DICE)]
Modifier = Annotated[int, Meta(ge=-MAX_DICE, le=MAX_DICE)]
Population = Annotated[int, Meta(ge=0, le=MAX_POPULATION)]
Insurgency = Annotated[int, Meta(ge=0, le=MAX_INSURGENCY)]
Capacity = Annotated[int, Meta(ge=0, le=MAX_CAPACITY)]
Coordinate = Annotated[int, Meta(ge=0, le=100)]
Value = Literal["insurgency", "population", "capacity"]
# A played mission can be more than a plain success or failure in these two ways.
Grade = Literal["costly", "triumph"]
StandardKey = Literal["uprising", "time", "no-cells", "population"]
# These are the GM's own endings, one that the Resistance wins and one that it loses.
OwnKey = Literal["own-victory", "own-defeat"]
EndingKey = Literal[StandardKey, OwnKey]
# "insurgency" and "cells" are those of the clause's tribe. "capacity-share" is in percent of full.
Measure = Literal[
    "insurgency",
    "any-insurgency",
    "every-insurgency",
    "in-revolt",
    "population",
    "cells",
    "all-cells",
    "rounds-alone",
    "capacity",
    "capacity-share",
    "round",
]


class Frozen(Struct, frozen=True, forbid_unknown_fields=True):
    """A value that cannot change, and that reads itself from JSON with the place of any mistake."""


class Roll(Frozen, frozen=True):
    """So many d6 plus a bonus. Negative `dice` subtract their faces."""

    dice: Modifier
    bonus: Annotated[int, Meta(ge=-1000, le=1000)] = 0

    def total(self, faces: tuple[int, ...]) -> int:
        return (sum(faces) if self.dice > 0 else -sum(faces)) + self.bonus

    @property
    def lowest(self) -> int:
        return min(self.dice, 6 * self.dice) + self.bonus

    def __str__(self) -> str:
        dice = f"{self.dice:+}d6" if self.dice else ""
        return (dice + (f"{self.bonus:+}" if self.bonus or not dice else "")).replace("-", "−")


class Effect(Frozen, frozen=True):
    value: Value
    roll: Roll


def _insist_on_one_effect_a_value(effects: tuple[Effect, ...]) -> None:
    # Two effects on one value would share a label, and so would roll the same dice.
    if len({effect.value for effect in effects}) < len(effects):
        raise ValueError("An operation can have only one effect on each value")


class Habitat(Frozen, frozen=True):
    """A tribe's place on the map, and its values when it enters the game."""

    key: Key
    name: Name
    colour: Annotated[str, Meta(pattern=r"\A#[0-9a-fA-F]{6}\Z")]
    # Older rulesets name a plain shape, which is replaced by a fitting symbol when it is read.
    shape: Literal[Shape, PlainShape]
    x: Coordinate
    y: Coordinate
    neighbours: tuple[Key, ...]
    population: Population
    insurgency: Insurgency
    cells: Annotated[int, Meta(ge=0, le=MAX_CELLS)] = 0
    # A tribe that is left out stays in the ruleset, since its cells live on and the history names it.
    left_out: bool = False

    def __post_init__(self) -> None:
        if self.shape in get_args(PlainShape):
            force_setattr(self, "shape", in_place_of(self.shape, self.name, self.key))


class Band(Frozen, frozen=True):
    """A tribe's mood from `lowest` Insurgency up to the next band."""

    lowest: Insurgency
    dice: Modifier
    name: Name
    description: Text = ""


class OperationType(Frozen, frozen=True):
    key: Key
    name: Name
    description: Text
    success_dice: Count
    danger_dice: Count
    effects: tuple[Effect, ...] = ()
    recruits: bool = False
    scouts: bool = False
    disinforms: bool = False
    once_a_round: bool = False
    retired: bool = False
    sign: Sign | None = None

    def __post_init__(self) -> None:
        _insist_on_one_effect_a_value(self.effects)

    @property
    def symbol(self) -> Sign:
        """Returns the sign that the GM chose, or else one that fits the operation's name or what it does."""
        by_deed: list[tuple[bool, Sign]] = [
            (self.recruits, "recruit"),
            (self.scouts, "binoculars"),
            (self.disinforms, "signpost"),
            (self.hurts_watchers, "flame"),
        ]
        named = self.sign or suggested_by(self.name, SIGN_WORDS) or suggested_by(self.key, SIGN_WORDS)
        return named or next((sign for does, sign in by_deed if does), "flag")

    @property
    def hurts_watchers(self) -> bool:
        return any(effect.value == "capacity" and effect.roll.lowest < 0 for effect in self.effects)


class Grading(Frozen, frozen=True):
    """What a grade of the played mission adds to a plain success."""

    insurgency: Roll | None = None
    population: Roll | None = None
    capacity: Roll | None = None
    # The helping cells that have survived so far roll this many more danger dice.
    danger_dice: Count = 0

    @property
    def effects(self) -> tuple[Effect, ...]:
        return tuple(Effect(value, roll) for value in get_args(Value) if (roll := getattr(self, value)))

    @property
    def hurts_watchers(self) -> bool:
        return self.capacity is not None and self.capacity.lowest < 0


class Clause(Frozen, frozen=True):
    """One part of a condition. A condition holds when all of its clauses do."""

    measure: Measure
    comparison: Literal["at-least", "at-most"]
    value: Annotated[int, Meta(ge=0, le=MAX_VALLEY_POPULATION)]
    tribe: Key | None = None


class Ending(Frozen, frozen=True, dict=True, omit_defaults=True):
    """A way for the game to end, besides the Watchers breaking.

    A standard ending has only a `limit`, which `clauses` spells out as a condition.
    The GM's own ending has a `title` and a `condition` instead.
    """

    key: EndingKey
    limit: Annotated[int, Meta(ge=1, le=MAX_VALLEY_POPULATION)] = 0
    title: Annotated[str, Meta(max_length=MAX_ENDING_TITLE)] = ""
    condition: Annotated[tuple[Clause, ...], Meta(max_length=MAX_CLAUSES)] = ()

    def __post_init__(self) -> None:
        if self.is_own and (self.limit or not (self.title.strip() and self.condition)):
            raise ValueError("This ending needs a `title` and a `condition`, and no `limit`")
        if not self.is_own and (not self.limit or self.title or self.condition):
            raise ValueError("This ending needs a `limit`, and no `title` or `condition`")

    @property
    def is_own(self) -> bool:
        return self.key in get_args(OwnKey)

    @cached_property
    def clauses(self) -> tuple[Clause, ...]:
        standard = {
            "uprising": Clause("in-revolt", "at-least", self.limit),
            "time": Clause("round", "at-least", self.limit),
            "no-cells": Clause("rounds-alone", "at-least", self.limit),
            "population": Clause("population", "at-most", self.limit - 1),
        }
        return self.condition or (standard[self.key],)


Endings = Annotated[tuple[Ending, ...], Meta(max_length=len(get_args(EndingKey)))]


class Rules(Frozen, frozen=True, dict=True):
    habitats: Annotated[tuple[Habitat, ...], Meta(min_length=1, max_length=MAX_TRIBES)]
    bands: Annotated[tuple[Band, ...], Meta(min_length=1, max_length=10)]
    operations: Annotated[tuple[OperationType, ...], Meta(min_length=1, max_length=50)]
    members_per_cell: Annotated[int, Meta(ge=1, le=MAX_POPULATION)] = 50
    unrest: Roll = Roll(1)
    unrest_without_checkpoint: Roll = Roll(2)
    danger_at_home: Modifier = 0
    danger_next_door: Modifier = 1
    danger_far_away: Modifier = 2
    joint_dice: Count = 2
    scouting_dice: Count = 4
    disinformation_dice: Count = 2
    minimum_pool: Annotated[int, Meta(ge=0, le=1)] = 0
    shared_danger: bool = False
    scouting_helps_one: bool = False
    players_home: Key | None = None
    endings: Endings = ()
    costly: Grading = Grading(population=Roll(-2), danger_dice=1)
    triumph: Grading = Grading(insurgency=Roll(1), capacity=Roll(-1))
    # A habitat takes one Resistance operation of each kind a round.
    one_of_each_kind: bool = False

    @cached_property
    def valley(self) -> dict[str, Habitat]:
        """Maps keys to the habitats in play, in the order that they are listed."""
        return {habitat.key: habitat for habitat in self.habitats if not habitat.left_out}

    @cached_property
    def repertoire(self) -> dict[str, OperationType]:
        return {operation.key: operation for operation in self.operations if not operation.retired}

    @cached_property
    def borders(self) -> frozenset[tuple[str, str]]:
        """Holds each pair of neighbours, both ways round."""
        pairs = {
            (h.key, other) for h in self.valley.values() for other in h.neighbours if other in self.valley
        }
        return frozenset(pairs | {(b, a) for a, b in pairs})

    @cached_property
    def _bands_downwards(self) -> list[Band]:
        return sorted(self.bands, key=attrgetter("lowest"), reverse=True)

    def band(self, insurgency: int) -> Band:
        for band in self._bands_downwards:
            if insurgency >= band.lowest:
                return band
        return self._bands_downwards[-1]

    @property
    def revolt(self) -> Band:
        """A tribe is in revolt in the highest band, whatever the house rules call that band."""
        return self._bands_downwards[0]

    def grading(self, grade: Grade) -> Grading:
        return self.costly if grade == "costly" else self.triumph

    def cell_limit(self, population: int) -> int:
        return population // self.members_per_cell

    def distance_danger(self, home: str, target: str) -> int:
        if home == target:
            return self.danger_at_home
        return self.danger_next_door if (home, target) in self.borders else self.danger_far_away


class Squads(Frozen, frozen=True):
    ground: Count = 0
    aerial: Count = 0


class SquadRow(Frozen, frozen=True):
    """The squads that the Watchers have from `lowest` Capacity up to the next row."""

    lowest: Capacity
    squads: Squads


class WatcherOperationType(Frozen, frozen=True):
    key: Key
    name: Name
    description: Text
    cost: Squads
    effects: tuple[Effect, ...] = ()
    success_dice: Modifier = 0
    danger_dice: Modifier = 0
    halves_insurgency: bool = False
    halves_capacity: bool = False
    raid_dice: Count = 0
    abandons_checkpoint: bool = False
    seen: bool = False
    retired: bool = False
    sign: WatcherSign | None = None

    def __post_init__(self) -> None:
        _insist_on_one_effect_a_value(self.effects)

    @property
    def symbol(self) -> WatcherSign:
        return self.sign or watcher_sign(self.name)


class WatcherRules(Frozen, frozen=True, dict=True):
    operations: Annotated[tuple[WatcherOperationType, ...], Meta(max_length=50)]
    full_capacity: Annotated[int, Meta(ge=1, le=MAX_CAPACITY)] = 100
    regain: Capacity = 0
    full_squads: Squads = Squads(5, 4)
    # Without rows, squads follow Capacity's share of full, whatever full is.
    squad_table: Annotated[tuple[SquadRow, ...], Meta(max_length=101)] = ()
    # These endings are secret. The public ones are in `Rules`.
    endings: Endings = ()

    @cached_property
    def repertoire(self) -> dict[str, WatcherOperationType]:
        return {operation.key: operation for operation in self.operations if not operation.retired}

    def squads(self, capacity: int) -> Squads:
        # Capacity can exceed `full_capacity` just after the GM has lowered that.
        capacity = min(capacity, self.full_capacity)
        if self.squad_table:
            reached = [row for row in self.squad_table if capacity >= row.lowest]
            return max(reached, key=attrgetter("lowest")).squads if reached else Squads()
        ground = -(-self.full_squads.ground * capacity // self.full_capacity)
        return Squads(ground, self.full_squads.aerial * capacity // self.full_capacity)


class Ruleset(Frozen, frozen=True):
    rules: Rules
    watchers: WatcherRules

    @property
    def endings(self) -> tuple[Ending, ...]:
        return self.rules.endings + self.watchers.endings
