"""The state of a fight between its units. All of it is in plain sight."""

from typing import Literal

from ..telling import Terse
from .units import Condition, DamageType


class Turn(Terse, frozen=True):
    unit: str
    moved: int = 0
    # The rest of the normal move is gone.
    stopped: bool = False
    quick: tuple[str, ...] = ()
    full: bool = False
    overcharged: bool = False
    # The quick action from overcharging is still to be had.
    extra: bool = False
    disengaged: bool = False
    boosted: bool = False
    # Too late for protocols.
    begun: bool = False
    # After Brace: one quick action and nothing else.
    reeling: bool = False


class Volley(Terse, frozen=True):
    """An action with more than one part, while further parts can follow."""

    unit: str
    kind: Literal["skirmish", "barrage", "full-tech"]
    # Whether Barrage's second weapon, or Full Tech's second option, is still to come.
    second: bool = False
    fired: tuple[str, ...] = ()
    mounts: tuple[int, ...] = ()


class Hit(Terse, frozen=True):
    """Rolled, and waiting for its target to take it or Brace."""

    unit: str
    damage: int = 0
    type: DamageType = "kinetic"
    piercing: bool = False
    burn: int = 0
    heat: int = 0
    inflicts: tuple[Condition, ...] = ()


class Grapple(Terse, frozen=True):
    attacker: str
    defender: str
    smaller: str


class Encounter(Terse, frozen=True):
    # 0 while the scene is narrative.
    round: int = 0
    turn: Turn | None = None
    acted: tuple[str, ...] = ()
    enemies_next: bool = False
    # Who has reacted in this turn, and each unit's reactions in this round.
    reacted: tuple[str, ...] = ()
    reactions: tuple[tuple[str, str], ...] = ()
    # Hostile units that stand next to each other, each pair sorted.
    adjacent: tuple[tuple[str, str], ...] = ()
    grapples: tuple[Grapple, ...] = ()
    # The acting unit's, and those of any that react to it.
    volleys: tuple[Volley, ...] = ()
    hits: tuple[Hit, ...] = ()

    def volley_of(self, key: str) -> Volley | None:
        return next((volley for volley in self.volleys if volley.unit == key), None)
