"""The form of a file of cases. The engine decides whether a plan is legal.

msgspec adds the place to each `ValueError` that is raised here.
"""

from collections import Counter
from collections.abc import Collection
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType, defstruct, field, to_builtins
from msgspec.structs import replace

from insurgency.rules import (
    DEFAULT_RULESET,
    PLAYERS_CELL,
    Order,
    Position,
    Verdict,
    WatcherOrder,
    opening_position,
)
from insurgency.rules.ruleset import MAX_CELLS, Frozen, Insurgency, Population

_RULES = DEFAULT_RULESET.rules
_WATCHERS = DEFAULT_RULESET.watchers
_OPENING = opening_position(_RULES)

Name = Annotated[str, Meta(min_length=1)]


def _require_one_of(known: Collection[str], name: str, *given: object) -> None:
    for value in given:
        if not isinstance(value, str) or value not in known:
            raise ValueError(f"Expected one of {', '.join(known)} for `{name}`, got {value!r:.80}")


class TribeChange(Frozen, frozen=True):
    population: Population | UnsetType = UNSET
    insurgency: Insurgency | UnsetType = UNSET


# Each tribe has a field, because msgspec names a field in the place of a mistake, but not a dict's key.
Tribes: Any = defstruct(
    "Tribes", [(key, TribeChange, TribeChange()) for key in _RULES.valley], bases=(Frozen,)
)


class State(Frozen, frozen=True):
    tribes: Tribes = field(default_factory=Tribes)
    capacity: Annotated[int, Meta(ge=0, le=_WATCHERS.full_capacity)] = _WATCHERS.full_capacity
    cells: dict[str, Any] = field(default_factory=_OPENING.cells.copy)
    scouted: tuple[str, ...] = ()
    disinformation: bool = False
    abandoned: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        homes = dict(self.cells)
        if homes.pop(PLAYERS_CELL, None) is not None:
            raise ValueError(f"Expected null for `cells.{PLAYERS_CELL}`, since that cell has no home")
        if len(homes) > MAX_CELLS:
            raise ValueError(f"There are more than the limit of {MAX_CELLS} cells")
        if "" in homes:
            raise ValueError("A cell has no name")
        for cell, home in homes.items():
            _require_one_of(_RULES.valley, f"cells.{cell}", home)
        _require_one_of(_RULES.valley, "scouted", *self.scouted)
        _require_one_of(_RULES.valley, "abandoned", *self.abandoned)

    @property
    def position(self) -> Position:
        changes = to_builtins(self.tribes)
        tribes = {key: replace(tribe, **changes[key]) for key, tribe in _OPENING.tribes.items()}
        return Position(tribes, self.cells, self.scouted, self.disinformation, self.abandoned)


class Operation(Frozen, frozen=True):
    id: Name
    type: str
    habitat: str
    cells: Annotated[tuple[Name, ...], Meta(min_length=1)]
    disinformation: bool = False
    played: Any = UNSET

    def __post_init__(self) -> None:
        _require_one_of(_RULES.repertoire, "type", self.type)
        _require_one_of(_RULES.valley, "habitat", self.habitat)
        # An id such as "watchers/dog" would share its dice with another roll.
        if "/" in self.id:
            raise ValueError('Expected an `id` without "/", which divides the parts of a label')
        if self.played is not UNSET:
            _require_one_of(("success", "failure"), "played", self.played)
            if PLAYERS_CELL not in self.cells:
                raise ValueError(f'Only the operation with the cell "{PLAYERS_CELL}" can be `played`')


class WatcherOperation(WatcherOrder, frozen=True):
    def __post_init__(self) -> None:
        _require_one_of(_WATCHERS.repertoire, "type", self.type)
        _require_one_of(_RULES.valley, "habitat", self.habitat)


class Case(Frozen, frozen=True):
    state: State = field(default_factory=State)
    unrest: bool = False
    operations: tuple[Operation, ...] = ()
    watchers: tuple[WatcherOperation, ...] = ()
    dice: dict[str, Any] = {}
    # A file may have these three keys, but they are not read.
    name: object = None
    expect: object = None
    odds: object = None

    def __post_init__(self) -> None:
        for repeated, times in Counter(operation.id for operation in self.operations).items():
            if times > 1:
                raise ValueError(f"Two `operations` have the id {repeated!r:.80}")
        for label, faces in self.dice.items():
            # `isinstance` would accept true and false as numbers.
            if type(faces) is not list or not all(type(face) is int and 1 <= face <= 6 for face in faces):
                raise ValueError(f"Expected a list of whole numbers from 1 to 6 for the `dice` {label!r:.80}")

    @property
    def orders(self) -> list[Order]:
        return [Order(o.id, o.type, o.habitat, o.cells, o.disinformation) for o in self.operations]

    @property
    def verdict(self) -> Verdict:
        return next((operation.played for operation in self.operations if operation.played), "roll")
