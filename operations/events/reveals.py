"""What the GM has let the players know. Each has a field for the one revealed thing, and for nothing else."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import Effect, Rules, Squads, WatcherOperationType
from insurgency.rules.ruleset import Capacity, Count, Key, Modifier, Name, Roll, Text
from tribes.describe import watcher_effects
from tribes.names import Names, local

from .happening import Happening

Level = Literal["unshaken", "strained", "weakened", "failing", "broken"]


class Reveal(Happening, frozen=True):
    # What was seen cannot be unseen.
    undoable: ClassVar = False


class CapacityRevealed(Reveal, frozen=True):
    kind: ClassVar = "capacity-revealed"
    capacity: Capacity

    def words(self, names: Names) -> str:
        return _("The Watchers' Capacity is %(capacity)s.") % {"capacity": self.capacity}


class LevelRevealed(Reveal, frozen=True):
    kind: ClassVar = "capacity-level-revealed"
    level: Level

    def words(self, names: Names) -> str:
        return {
            "unshaken": _("The Watchers are unshaken: their strength is all but whole."),
            "strained": _("The Watchers are strained: they feel their losses, but hold the valley."),
            "weakened": _("The Watchers are weakened: they can no longer be everywhere."),
            "failing": _("The Watchers are failing: little of their strength is left."),
            "broken": _("The Watchers are broken!"),
        }[self.level]


class WatcherOperationRevealed(Reveal, frozen=True):
    """As it was when revealed. Even its key is left out, since that can tell of an earlier name."""

    kind: ClassVar = "watcher-operation-revealed"
    name: Name
    description: Text
    success_dice: Modifier = 0
    danger_dice: Modifier = 0
    halves_insurgency: bool = False
    raid_dice: Count = 0
    population: Roll | None = None
    insurgency: Roll | None = None
    # The tribe's unrest roll from then on, if the operation abandons a checkpoint.
    unrest: Roll | None = None

    def effects(self, rules: Rules) -> list[str]:
        effects = []
        if self.population:
            effects.append(Effect("population", self.population))
        if self.insurgency:
            effects.append(Effect("insurgency", self.insurgency))
        blank = WatcherOperationType("", "", "", Squads())
        felt = replace(
            blank,
            effects=tuple(effects),
            success_dice=self.success_dice,
            danger_dice=self.danger_dice,
            halves_insurgency=self.halves_insurgency,
            raid_dice=self.raid_dice,
            abandons_checkpoint=self.unrest is not None,
        )
        if felt == blank:
            return [_("Nothing that the tribes or the cells would feel")]
        return watcher_effects(felt, replace(rules, unrest_without_checkpoint=self.unrest or rules.unrest))

    def words(self, names: Names) -> str:
        sentence = _("One of the Watchers' operations is known: %(operation)s (%(effects)s).") % {
            "operation": local(self.name),
            "effects": "; ".join(self.effects(names.rules)),
        }
        return f"{sentence} {local(self.description)}".strip()


class PlanRevealed(Reveal, frozen=True):
    """Fixes the Watchers' plan for this habitat, in the event's round."""

    kind: ClassVar = "plan-revealed"
    habitat: Key
    # None where the Watchers have no operation.
    name: Name | None

    def words(self, names: Names) -> str:
        sentence = (
            _("The Watchers' plan for the %(tribe)s habitat: %(operation)s.")
            if self.name
            else _("The Watchers plan nothing in the %(tribe)s habitat.")
        )
        return sentence % {"tribe": names.tribe(self.habitat), "operation": local(self.name or "")}

    def tags(self) -> Iterable[str]:
        return [f"tribe:{self.habitat}"]


REVEALS = (CapacityRevealed, LevelRevealed, WatcherOperationRevealed, PlanRevealed)
