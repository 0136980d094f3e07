"""The events of the GM's reveals. Each has fields for the one revealed thing, and for nothing else."""

from typing import ClassVar, Literal

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from msgspec.structs import replace

from insurgency.rules import Effect, Rules, Squads, WatcherOperationType
from insurgency.rules.ruleset import Capacity, Count, Key, Modifier, Name, Roll, Text
from tribes.describe import watcher_effects
from tribes.names import Names, local

from .happening import Lasting

Level = Literal["unshaken", "strained", "weakened", "failing", "broken"]


class Reveal(Lasting, frozen=True):
    """An undo cannot make the players forget what they have seen."""

    abstract: ClassVar = True


class CapacityRevealed(Reveal, frozen=True):
    sentence: ClassVar = gettext_lazy("The Watchers' Capacity is %(capacity)s.")
    capacity: Capacity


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
    """The operation is stored as it was when revealed, without its key, which may betray an old name."""

    name: Name
    description: Text
    success_dice: Modifier = 0
    danger_dice: Modifier = 0
    halves_insurgency: bool = False
    raid_dice: Count = 0
    population: Roll | None = None
    insurgency: Roll | None = None
    # If the operation abandons a checkpoint, `unrest` is the tribe's unrest roll from then on.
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
    """Revealing the Watchers' plan for a habitat fixes it for the rest of the round."""

    habitat: Key
    # The name is None if the Watchers have no operation there.
    name: Name | None

    def words(self, names: Names) -> str:
        sentence = (
            _("The Watchers' plan for the %(tribe)s habitat: %(operation)s.")
            if self.name
            else _("The Watchers plan nothing in the %(tribe)s habitat.")
        )
        return sentence % {"tribe": names.tribe(self.habitat), "operation": local(self.name or "")}


REVEALS = (CapacityRevealed, LevelRevealed, WatcherOperationRevealed, PlanRevealed)
