"""A long list of operations, folded by habitat so that its page stays short and quick to lay out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from insurgency.rules import Habitat, Order
from tribes.names import Names

# Up to this many operations are listed in full, and drawn on the map.
FEW_OPERATIONS = 40


@dataclass
class Fold:
    habitat: Habitat | None
    items: list[Any] = field(default_factory=list)


def fold(items: Sequence[Any], names: Names) -> list[Fold]:
    """Takes orders, or the cards of a plan or a report. A fold without a habitat stands in the open."""
    if len(items) <= FEW_OPERATIONS:
        return [Fold(None, list(items))]
    unfolded = Fold(None)
    folds = {key: Fold(habitat) for key, habitat in names.habitats.items()}
    for item in items:
        order = _order(item)
        # The players' own mission, and an order that will be dropped, must not be overlooked.
        stands_out = order.is_mission or bool(getattr(item, "illegal", False))
        (unfolded if stands_out else folds.get(order.habitat, unfolded)).items.append(item)
    return [each for each in (unfolded, *folds.values()) if each.items]


def _order(item: Any) -> Order:
    order: Order = item if isinstance(item, Order) else getattr(item, "outcome", item).order
    return order
