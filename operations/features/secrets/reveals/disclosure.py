"""Turns a secret into the event that tells it, both for the preview and for the reveal."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from hashlib import sha256

from django.utils.translation import gettext as _

from insurgency.rules import Position, Rules, WatcherOrder, WatcherRules, review_watcher_plan, targets
from operations.events.happening import columns
from operations.events.reveals import (
    CapacityRevealed,
    Level,
    LevelRevealed,
    PlanRevealed,
    Reveal,
    WatcherOperationRevealed,
)
from tribes.errors import Refused

# The index is the number of quarters of full Capacity that are left, rounded up.
_LEVELS: tuple[Level, ...] = ("broken", "failing", "weakened", "strained", "unshaken")


def level_of(capacity: int, full: int) -> Level:
    return _LEVELS[min(-(-4 * capacity // full), 4)]


def fingerprint(reveal: Reveal, round_number: int) -> str:
    """The fingerprint identifies a preview, so that only what the GM was shown can be revealed."""
    return sha256(f"{round_number} {columns(reveal)}".encode()).hexdigest()


@dataclass(frozen=True)
class Secrets:
    rules: Rules
    watchers: WatcherRules
    position: Position
    capacity: int
    # The plan is None outside the planning phase.
    plan: Sequence[WatcherOrder] | None
    # The orders in these habitats never lack squads.
    fixed: Collection[str]

    def disclose(self, secret: str) -> Reveal:
        """`secret` is `capacity`, `level`, `operation:KEY` or `plan:HABITAT`."""
        match secret.split(":"):
            case ["capacity"]:
                return CapacityRevealed(self.capacity)
            case ["level"]:
                return LevelRevealed(level_of(self.capacity, self.watchers.full_capacity))
            case ["operation", key]:
                return self._operation(key)
            case ["plan", habitat]:
                return self._plan(habitat)
        raise Refused("no-such-secret", _("Choose what to reveal."))

    def _operation(self, key: str) -> WatcherOperationRevealed:
        operation = self.watchers.repertoire.get(key)
        if operation is None:
            raise Refused("unknown-operation", _("That operation is not in the Watchers' list."))
        rolls = {effect.value: effect.roll for effect in operation.effects}
        return WatcherOperationRevealed(
            operation.name,
            operation.description,
            operation.success_dice,
            operation.danger_dice,
            operation.halves_insurgency,
            operation.raid_dice,
            rolls.get("population"),
            rolls.get("insurgency"),
            self.rules.unrest_without_checkpoint if operation.abandons_checkpoint else None,
        )

    def _plan(self, habitat: str) -> PlanRevealed:
        if self.plan is None:
            raise Refused("not-planning", _("The Watchers' plan can be revealed only during planning."))
        if habitat not in targets(self.rules, self.position):
            raise Refused("unknown-habitat", _("The Watchers cannot be sent to that habitat."))
        review = review_watcher_plan(
            self.rules, self.watchers, self.position, self.capacity, self.plan, self.fixed
        )
        name = None
        for order, refusal in zip(self.plan, review, strict=True):
            if order.habitat == habitat:
                if refusal:
                    raise Refused(
                        "illegal-order",
                        _("Your order there would be dropped at sealing. Change or remove it first."),
                    )
                name = self.watchers.repertoire[order.type].name
        return PlanRevealed(habitat, name)
