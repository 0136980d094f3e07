"""Operations as arrows on the valley map."""

from collections.abc import Iterable, Mapping

from insurgency.rules import Order, Position
from tribes.names import Names
from tribes.valley import Arrow

from .folding import FEW_OPERATIONS


def order_arrows(
    orders: Iterable[Order], position: Position, names: Names, succeeded: Mapping[str, bool] | None = None
) -> list[Arrow]:
    """One arrow from each home that sends a cell. `succeeded` has the outcomes by order id, once known."""
    valley = names.rules.valley
    arrows = []
    orders = list(orders)
    if len(orders) > FEW_OPERATIONS:
        # More would bury the habitats.
        orders = [order for order in orders if order.is_mission]
    for order in orders:
        if order.habitat not in valley:
            continue
        known = (succeeded or {}).get(order.id)
        homes = dict.fromkeys(position.cells.get(cell) for cell in order.cells)
        arrows += [
            Arrow(
                home if home in valley else None,
                order.habitat,
                names.operation(order.type),
                "planned" if known is None else "success" if known else "failure",
                "resistance",
            )
            for home in homes
        ]
    return arrows
