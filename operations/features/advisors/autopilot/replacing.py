from collections.abc import Sequence

from msgspec.structs import asdict

from insurgency.rules import Order, WatcherOrder
from operations.models.orders import draft_model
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
    rows = [
        model(round=game.round, number=number, version=number, **_columns(order))
        for number, order in enumerate(new, last - len(new) + 1)
    ]
    model.objects.bulk_create(rows)  # type: ignore[arg-type]
    follow_change(game, side, None, before, [draft.written for draft in drafts.all()])


def _columns(order: Order | WatcherOrder) -> dict[str, object]:
    return {name: value for name, value in asdict(order).items() if name != "id"}
