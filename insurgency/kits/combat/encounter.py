"""The state of a fight between its units. None of this state is secret."""

from typing import Literal

from ..steps import Terse
from .units import Condition, DamageType


class UnitTurn(Terse, frozen=True):
    unit: str
    moved: int = 0
    # A unit that has stopped loses the rest of its normal move.
    stopped: bool = False
    quick: tuple[str, ...] = ()
    full: bool = False
    overcharged: bool = False
    # `extra` is true while the quick action gained by overcharging is unspent.
    extra: bool = False
    disengaged: bool = False
    boosted: bool = False
    # Once the unit has begun to act, it is too late for protocols.
    begun: bool = False
    # A unit reels in the turn after it braced: it gets one quick action and nothing else.
    reeling: bool = False


class Volley(Terse, frozen=True):
    """An action with more than one part, while further parts can follow."""

    unit: str
    kind: Literal["skirmish", "barrage", "full-tech"]
    # `second` is true while Barrage's second weapon, or Full Tech's second option, is still to come.
    second: bool = False
    fired: tuple[str, ...] = ()
    mounts: tuple[int, ...] = ()


class Hit(Terse, frozen=True):
    """A hit that has been rolled and waits for its target to take it or Brace."""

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
    # The round is 0 while the scene is narrative.
    round: int = 0
    turn: UnitTurn | None = None
    acted: tuple[str, ...] = ()
    enemies_next: bool = False
    # `reacted` lists the units that reacted in this turn, and `reactions` every reaction of this round.
    reacted: tuple[str, ...] = ()
    reactions: tuple[tuple[str, str], ...] = ()
    # These pairs of hostile units stand next to each other. Each pair is sorted.
    adjacent: tuple[tuple[str, str], ...] = ()
    grapples: tuple[Grapple, ...] = ()
    # The acting unit may have a volley open, and so may each unit that reacts to it.
    volleys: tuple[Volley, ...] = ()
    hits: tuple[Hit, ...] = ()

    def volley_of(self, key: str) -> Volley | None:
        return next((volley for volley in self.volleys if volley.unit == key), None)

    def has_second_tech(self, key: str) -> bool:
        return Volley(key, "full-tech", second=True) in self.volleys
