"""Every order that may be added to a plan, with the engine's exact odds."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from insurgency.rules import Odds, odds, targets
from operations.models.orders import WrittenOrder
from operations.state.precedence import left_of
from operations.state.scene import Scene
from tribes.models import Role
from tribes.names import spellings

from .plans import plan_of


class Option(NamedTuple):
    order: WrittenOrder
    # The Watchers' orders have no odds.
    odds: Odds | None


def options(
    scene: Scene, side: Role, rest: Sequence[WrittenOrder], crew: Sequence[str] = (), only: str | None = None
) -> Iterator[Option]:
    """Yield the orders that this crew may add to the `rest` of the plan, anywhere or `only` there."""
    barred = plan_of(scene, side, rest).openings.barred
    operations = scene.watcher_side.rules.repertoire if side == Role.GM else scene.rules.repertoire
    for habitat in targets(scene.rules, scene.position) if crew or side == Role.GM else ():
        for key in operations if only in (None, habitat) else ():
            if key not in barred.get(habitat, barred.get("", {})):
                order = WrittenOrder(key, habitat, tuple(sorted(crew)))
                yield Option(order, odds(scene.rules, scene.position, order.for_cells) if crew else None)


def without(orders: Sequence[WrittenOrder], cells: Sequence[str]) -> list[WrittenOrder]:
    taking = WrittenOrder("", "", tuple(cells))
    return [left for order in orders if (left := left_of(order, Role.PLAYER, taking))]


def idle_cells(scene: Scene, orders: Sequence[WrittenOrder]) -> list[str]:
    busy = {cell for order in orders for cell in order.cells}
    return [cell for cell in scene.position.cells if cell not in busy]


def cell_keys(scene: Scene, named: Sequence[str]) -> tuple[str, ...]:
    """Return the keys of the living cells with these names. Any other name is returned as it is."""
    keys = {name: cell.key for cell in scene.living_cells for name in spellings(cell)}
    return tuple(sorted(keys.get(name.casefold(), name) for name in named))
