"""The end of the planning phase: both plans, as last saved, go into the log.

Orders keep their sequence, since the table knows them by their numbers.
"""

from operations.events.phases import OrderDropped, PlansSealed, SealReason, WatchersSealed
from operations.models.orders import WrittenOrder
from operations.state.game import Game
from tribes.models import Role
from tribes.viewers import Audience

from .reviewing import operation_title, orders_of, review_orders


def seal_plans(game: Game, reason: SealReason) -> None:
    watchers = _drop_the_illegal(game, Role.GM, Audience.GM)
    game.record(
        WatchersSealed(
            tuple(order.for_watchers for order in watchers),
            {order.habitat: operation_title(game, Role.GM, order) for order in watchers},
            {order.habitat: order.note for order in watchers if order.note},
        )
    )
    resistance = _drop_the_illegal(game, Role.PLAYER, Audience.ALL)
    orders = tuple(order.for_cells for order in resistance)
    notes = {order.for_cells.id: order.note for order in resistance if order.note}
    game.record(PlansSealed(reason, orders, notes, game.position, rests_complications=True))


def _drop_the_illegal(game: Game, side: Role, told_to: Audience) -> list[WrittenOrder]:
    """Log each order that has become illegal, and return the others."""
    orders, legal = orders_of(game, side), []
    for order, refusal in zip(orders, review_orders(game, side, orders), strict=True):
        if refusal:
            title = operation_title(game, side, order)
            game.record(OrderDropped(title, order.habitat, refusal.code, refusal.about), told_to)
        else:
            legal.append(order)
    return legal
