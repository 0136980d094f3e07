"""Pinning orders, and putting a suggestion into a side's draft. Nothing here marks anyone ready."""

from django.utils.translation import gettext as _

from operations.play.replacing import replace_orders
from operations.state import policy
from operations.state.game import acting
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.models import Role, Seat
from tribes.viewers import Audience, Viewer

from .advice import Suggestion


def pin_order(seat: Seat, round_number: int, number: int, pinned: bool) -> None:
    """A pin changes no order, so it clears no mark of readiness."""
    with acting(seat, policy.own_orders(seat.role), round_number) as game:
        for_watchers = seat.role == Role.GM
        drafts = game.round.watcher_operations if for_watchers else game.round.operations
        if not drafts.filter(number=number).update(pinned=pinned):
            raise Refused("no-such-order", _("That order is no longer in the plan."))
        game.touch(Audience.GM if for_watchers else Audience.PLAYERS)


def take_suggestion(viewer: Viewer, scene: Scene, suggestion: Suggestion) -> None:
    """The search runs before the lock is taken, so it holds only if the viewer has missed no change since."""
    seat = viewer.own_seat
    with acting(seat, policy.own_orders(seat.role), scene.number) as game:
        if Viewer.unseated(game.campaign, viewer.role).revision != viewer.revision:
            raise Refused("stale", _("Something has just changed. Look the suggestion over again."))
        going = [card.draft.number for card in suggestion.replaced if card.draft]
        replace_orders(game, viewer.role, going, suggestion.orders)
        # Whoever takes a suggestion gives its orders, so the autopilot plans around them.
        drafts = game.round.watcher_operations if viewer.is_gm else game.round.operations
        if drafts.filter(changed_by=None).update(changed_by=seat):
            game.touch(Audience.GM if viewer.is_gm else Audience.PLAYERS)
