"""What each side orders, and which orders the rules allow."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import reduce

from .position import PLAYERS_CELL, Position
from .refusal import Refusal
from .ruleset import Frozen, Rules, Squads, WatcherRules


class Order(Frozen, frozen=True):
    """One Resistance operation. `id` begins the labels of its dice."""

    id: str
    type: str
    habitat: str
    cells: tuple[str, ...]
    disinformation: bool = False
    # The order claims the Reconnaissance bonus. This matters if a house rule gives it to one operation only.
    scouting: bool = False

    @property
    def is_mission(self) -> bool:
        return PLAYERS_CELL in self.cells


class WatcherOrder(Frozen, frozen=True):
    type: str
    habitat: str


def review_plan(rules: Rules, position: Position, orders: Iterable[Order]) -> Iterator[Refusal | None]:
    """Yields a refusal or None for each order, judging it together with the legal orders before it."""
    taken: set[tuple[str, str]] = set()
    for order in orders:
        try:
            claims = _claims(rules, position, order, taken)
        except Refusal as refusal:
            yield refusal
        else:
            taken |= claims
            yield None


def _claims(
    rules: Rules, position: Position, order: Order, taken: set[tuple[str, str]]
) -> set[tuple[str, str]]:
    """Returns the cells and bonuses that an order uses up. Refuses if one is missing or already taken."""
    operation = rules.repertoire.get(order.type)
    if operation is None:
        raise Refusal("unknown-operation", operation=order.type)
    if refusal := _off_limits(rules, position, order.habitat):
        raise refusal
    if not order.cells:
        raise Refusal("no-cell")
    claims = set()
    for cell in order.cells:
        if cell not in position.cells:
            raise Refusal("unknown-cell", cell=cell)
        if ("cell", cell) in taken or ("cell", cell) in claims:
            raise Refusal("cell-busy", cell=cell)
        claims.add(("cell", cell))
    if operation.once_a_round:
        if ("operation", order.type) in taken:
            raise Refusal("once-a-round", operation=order.type)
        claims.add(("operation", order.type))
    if rules.one_of_each_kind:
        kind = ("kind", f"{order.type}/{order.habitat}")
        if kind in taken:
            raise Refusal("one-of-each-kind", operation=order.type, habitat=order.habitat)
        claims.add(kind)
    if order.disinformation:
        if not position.disinformation or ("bonus", "") in taken:
            raise Refusal("no-bonus")
        claims.add(("bonus", ""))
    if order.scouting and rules.scouting_helps_one:
        if order.habitat not in position.scouted or ("scouting", order.habitat) in taken:
            raise Refusal("no-scouting", habitat=order.habitat)
        claims.add(("scouting", order.habitat))
    return claims


def _off_limits(rules: Rules, position: Position, habitat: str) -> Refusal | None:
    if habitat in rules.valley and position.tribes[habitat].population > 0:
        return None
    return Refusal("tribe-gone" if habitat in position.tribes else "unknown-habitat", habitat=habitat)


def review_watcher_plan(
    rules: Rules,
    watchers: WatcherRules,
    position: Position,
    capacity: int,
    orders: Iterable[WatcherOrder],
    fixed: Collection[str] = (),
) -> Iterator[Refusal | None]:
    """Yields a refusal or None for each Watcher order, judging it together with the legal ones before it.

    The orders for `fixed` habitats have been revealed. They take their squads first, and never lack any.
    """
    left = watchers.squads(capacity)
    taken: set[str] = set()
    review: dict[int, Refusal | None] = {}
    for place, order in sorted(enumerate(orders), key=lambda placed: placed[1].habitat not in fixed):
        squads = None if order.habitat in fixed else left
        review[place] = deployable(rules, watchers, position, order, squads, taken)
        if not review[place]:
            taken.add(order.habitat)
            left = _less(left, watchers.repertoire[order.type].cost)
    return (review[place] for place in range(len(review)))


def deployable(
    rules: Rules,
    watchers: WatcherRules,
    position: Position,
    order: WatcherOrder,
    left: Squads | None,
    taken: Collection[str] = (),
) -> Refusal | None:
    """Returns why the squads `left` cannot carry out this order, or None. Without `left`, any cost is met."""
    operation = watchers.repertoire.get(order.type)
    if operation is None:
        return Refusal("unknown-operation", operation=order.type)
    if refusal := _off_limits(rules, position, order.habitat):
        return refusal
    if order.habitat in taken:
        return Refusal("habitat-taken", habitat=order.habitat)
    if operation.abandons_checkpoint and order.habitat in position.abandoned:
        return Refusal("checkpoint-gone", habitat=order.habitat)
    cost = operation.cost
    if left is not None and (cost.ground > left.ground or cost.aerial > left.aerial):
        return Refusal(
            "too-few-squads",
            ground=cost.ground,
            aerial=cost.aerial,
            ground_left=left.ground,
            aerial_left=left.aerial,
        )
    return None


def _less(squads: Squads, cost: Squads) -> Squads:
    return Squads(max(squads.ground - cost.ground, 0), max(squads.aerial - cost.aerial, 0))


def insist(review: Iterable[Refusal | None]) -> None:
    for refusal in review:
        if refusal:
            raise refusal


def squads_left(watchers: WatcherRules, capacity: int, legal: Sequence[WatcherOrder]) -> Squads:
    costs = (watchers.repertoire[order.type].cost for order in legal)
    return reduce(_less, costs, watchers.squads(capacity))
