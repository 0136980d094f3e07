from dataclasses import dataclass

from insurgency.rules import Band, OperationType, Order
from operations.events.phases import PlansSealed, WatchersSealed
from operations.state.scene import Scene


@dataclass(frozen=True)
class Briefing:
    order: Order
    note: str
    operation: OperationType | None
    insurgency: int
    band: Band
    # The Watchers' operation there, for the GM.
    watchers: str


def briefing_of(scene: Scene) -> Briefing | None:
    sealed = scene.this_round(PlansSealed)
    order = next((order for order in sealed.orders if order.is_mission), None) if sealed else None
    if not (sealed and order):
        return None
    watchers = scene.this_round(WatchersSealed) if scene.viewer.is_gm else None
    insurgency = sealed.position.tribes[order.habitat].insurgency
    return Briefing(
        order,
        sealed.notes.get(order.id, ""),
        scene.names.operations.get(order.type),
        insurgency,
        scene.rules.band(insurgency),
        watchers.titles.get(order.habitat, "") if watchers else "",
    )
