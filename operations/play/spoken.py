"""At a table with one laptop, the GM locks the Watchers' plan and then enters the players'."""

from django.utils.translation import gettext as _

from operations.events.corrections import Undone
from operations.events.tabletop import PlanShown, SpokenPlanReady, WatchersLocked
from operations.models import Phase
from operations.state import policy
from operations.state.game import acting
from tribes.errors import Refused
from tribes.models import Role, Seat

from .requests import request_phase
from .reviewing import orders_of, review_orders
from .seeds import draw_seeds


def lock_watchers(seat: Seat, round_number: int, revision: int) -> None:
    """`revision` is the revision of the Watchers' plan that the GM saw."""
    with acting(seat, policy.LOCK_WATCHERS, round_number) as game:
        if revision != game.round.watcher_plan_revision:
            raise Refused(
                "plan-changed", _("The Watchers' plan has just changed. Look it over, then lock it.")
            )
        # A correction could otherwise make an illegal order legal once the players' plan is known.
        if any(review_orders(game, Role.GM, orders_of(game, Role.GM))):
            raise Refused(
                "illegal-order",
                _("The Watchers' plan has an order that is no longer legal. Change or remove it first."),
            )
        game.record(WatchersLocked())
        if not game.round.operations.exclude(changed_by=seat).exists():
            game.record(PlanShown())


def undo_lock(seat: Seat, round_number: int) -> None:
    """Nothing was rolled since the lock, so the deadline and any correction stay."""
    with acting(seat, policy.UNLOCK_WATCHERS, round_number) as game:
        undone = Undone(round_number, Phase.PLANNING, plans_seen=True, lock=True)
        in_force = game.events().filter(round=round_number, undone=False)
        if events := undone.takes_back(list(in_force)):
            in_force.filter(pk__in=[event.pk for event in events]).update(undone=True)
            game.seat_rows().update(ready=False)
            game.record(undone)
            draw_seeds(game)


def show_plan(seat: Seat, round_number: int) -> None:
    with acting(seat, policy.SHOW_PLAN, round_number) as game:
        game.record(PlanShown(seat.name))


def mark_resistance_ready(seat: Seat, round_number: int, revision: int) -> None:
    """The Watchers' plan is locked already, so this seals both plans."""
    with acting(seat, policy.SEAL_SPOKEN_PLAN, round_number) as game:
        if revision != game.round.plan_revision:
            raise Refused(
                "plan-changed", _("The plan has just changed. Look it over, then mark ready again.")
            )
        if game.is_working:
            return
        game.seat_rows().exclude(role=Role.SPECTATOR).update(ready=True)
        game.record(SpokenPlanReady())
        request_phase(game, "ready")
