"""Pinning orders, and putting a suggestion into a side's draft. Nothing here marks anyone ready."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from msgspec.structs import asdict

from insurgency.rules import Order, WatcherOrder
from tribes.errors import Refused
from tribes.models import Role, Seat
from tribes.viewers import Audience, Viewer

from ..game import Game, play
from ..models import Operation, WatcherOperation
from ..planning.services import plan_changed, require_planning
from ..scene import Scene
from ..tabletop.lock import require_unlocked
from .advice import Suggestion


def pin_order(seat: Seat, round_number: int, number: int, pinned: bool) -> None:
    """A pin changes no order, so it clears no mark of readiness."""
    with play(seat.campaign_id, seat) as game:
        require_planning(game, round_number)
        for_watchers = seat.role == Role.GM
        drafts = game.round.watcher_operations if for_watchers else game.round.operations
        if not drafts.filter(number=number).update(pinned=pinned):
            raise Refused(_("That order is no longer in the plan."))
        game.touch(Audience.GM if for_watchers else Audience.PLAYERS)


def take_suggestion(viewer: Viewer, scene: Scene, suggestion: Suggestion) -> None:
    """The search runs before the lock is taken, so it holds only if the viewer has missed no change since."""
    seat = viewer.own_seat
    with play(seat.campaign_id, seat) as game:
        require_planning(game, scene.number)
        if viewer.is_gm:
            require_unlocked(game)
        if Viewer.unseated(game.campaign, viewer.role).revision != viewer.revision:
            raise Refused(_("Something has just changed. Look the suggestion over again."))
        going = [card.draft.number for card in suggestion.replaced if card.draft]
        _rewrite(game, viewer.role, going, suggestion.orders)


def _rewrite(game: Game, side: Role, going: list[int], orders: Sequence[Order | WatcherOrder]) -> None:
    """An order that is in the plan already stays as it is, with its note and its author."""
    model = WatcherOperation if side == Role.GM else Operation
    drafts = model.objects.filter(round=game.round)
    staying = {draft.order for draft in drafts.exclude(number__in=going)}
    new = [order for order in orders if order not in staying]
    if not (going or new):
        return
    last = plan_changed(game, side, edits=max(1, len(new)))
    drafts.filter(number__in=going).delete()
    rows = [
        model(round=game.round, number=number, version=number, **_columns(order))
        for number, order in enumerate(new, last - len(new) + 1)
    ]
    model.objects.bulk_create(rows)  # type: ignore[arg-type]


def _columns(order: Order | WatcherOrder) -> dict[str, object]:
    return {name: value for name, value in asdict(order).items() if name != "id"}
