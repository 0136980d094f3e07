from collections.abc import Sequence

from insurgency.rules import Order, WatcherOrder
from operations.models.orders import WrittenOrder, draft_model
from operations.play.moves import follow_change
from operations.play.planning import plan_changed
from operations.state.game import Game
from tribes.models import Role


def replace_orders(
    game: Game, side: Role, going: Sequence[int], orders: Sequence[Order | WatcherOrder]
) -> None:
    """An order that is in the plan already stays as it is, with its note and its author."""
    model = draft_model(side)
    drafts = model.objects.filter(round=game.round)
    staying = {draft.order for draft in drafts.exclude(number__in=going)}
    new = [order for order in orders if order not in staying]
    if not (going or new):
        return
    before = [draft.written for draft in drafts.all()]
    last = plan_changed(game, side, edits=max(1, len(new)))
    drafts.filter(number__in=going).delete()
    rows = [model(round=game.round, number=n, version=n) for n in range(last - len(new) + 1, last + 1)]
    for row, order in zip(rows, new, strict=True):
        row.say(WrittenOrder.of(order))
    model.objects.bulk_create(rows)  # type: ignore[arg-type]
    follow_change(game, side, None, before, [draft.written for draft in drafts.all()])
