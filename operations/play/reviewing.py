"""Reading a side's open plan under the lock, and checking its orders against the rules."""

from collections.abc import Sequence

from insurgency.rules import Refusal, review_plan, review_watcher_plan
from operations.events.refusals import illegal
from operations.models.orders import Draft, WrittenOrder, draft_model
from operations.state.game import Game
from tribes.models import Role


def drafts_of(game: Game, side: Role) -> list[Draft]:
    return list(draft_model(side).objects.filter(round=game.round))


def orders_of(game: Game, side: Role) -> list[WrittenOrder]:
    return [draft.written for draft in drafts_of(game, side)]


def operation_title(game: Game, side: Role, order: WrittenOrder) -> str:
    """An operation that the rules have lost is called by its key."""
    operations = game.ruleset.watchers.operations if side == Role.GM else game.rules.operations
    return next((each.name for each in operations if each.key == order.type), order.type)


def review_orders(game: Game, side: Role, orders: Sequence[WrittenOrder]) -> list[Refusal | None]:
    if side != Role.GM:
        return list(review_plan(game.rules, game.position, [order.for_cells for order in orders]))
    plan = [order.for_watchers for order in orders]
    watchers, fixed = game.ruleset.watchers, game.committed_habitats
    return list(review_watcher_plan(game.rules, watchers, game.position, game.capacity, plan, fixed))


def require_legal(game: Game, side: Role, rest: Sequence[WrittenOrder], new: Sequence[WrittenOrder]) -> None:
    """Only the new orders are checked: one that a correction made illegal must not block the rest."""
    if refusal := next(filter(None, review_orders(game, side, [*rest, *new])[len(rest) :]), None):
        raise illegal(refusal, game.names())
