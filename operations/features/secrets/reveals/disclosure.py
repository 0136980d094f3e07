"""Turns a secret into the event that tells it, both for the preview and for the reveal."""

from hashlib import sha256

from django.utils.translation import gettext as _

from insurgency.rules import review_watcher_plan, targets
from operations.events.happening import columns
from operations.events.reveals import (
    CapacityRevealed,
    Level,
    LevelRevealed,
    PlanRevealed,
    Reveal,
    WatcherOperationRevealed,
)
from operations.state.scene import Scene
from tribes.errors import Refused

# The index is the number of quarters of full Capacity that are left, rounded up.
_LEVELS: tuple[Level, ...] = ("broken", "failing", "weakened", "strained", "unshaken")


def level_of(capacity: int, full: int) -> Level:
    return _LEVELS[min(-(-4 * capacity // full), 4)]


def fingerprint(reveal: Reveal, round_number: int) -> str:
    """The fingerprint identifies a preview, so that only what the GM was shown can be revealed."""
    return sha256(f"{round_number} {columns(reveal)}".encode()).hexdigest()


def disclose(scene: Scene, secret: str) -> Reveal:
    """`secret` is `capacity`, `level`, `operation:KEY` or `plan:HABITAT`."""
    side = scene.watcher_side
    match secret.split(":"):
        case ["capacity"]:
            return CapacityRevealed(side.capacity)
        case ["level"]:
            return LevelRevealed(level_of(side.capacity, side.rules.full_capacity))
        case ["operation", key]:
            return _operation(scene, key)
        case ["plan", habitat]:
            return _plan(scene, habitat)
    raise Refused("no-such-secret", _("Choose what to reveal."))


def _operation(scene: Scene, key: str) -> WatcherOperationRevealed:
    operation = scene.watcher_side.rules.repertoire.get(key)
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
        scene.rules.unrest_without_checkpoint if operation.abandons_checkpoint else None,
    )


def _plan(scene: Scene, habitat: str) -> PlanRevealed:
    if not scene.planning_is_open:
        raise Refused("not-planning", _("The Watchers' plan can be revealed only during planning."))
    if habitat not in targets(scene.rules, scene.position):
        raise Refused("unknown-habitat", _("The Watchers cannot be sent to that habitat."))
    side, plan = scene.watcher_side, [draft.order for draft in scene.watcher_drafts]
    review = review_watcher_plan(
        scene.rules, side.rules, scene.position, side.capacity, plan, scene.committed_habitats
    )
    name = None
    for order, refusal in zip(plan, review, strict=True):
        if order.habitat == habitat:
            if refusal:
                raise Refused(
                    "illegal-order",
                    _("Your order there would be dropped at sealing. Change or remove it first."),
                )
            name = side.rules.repertoire[order.type].name
    return PlanRevealed(habitat, name)
