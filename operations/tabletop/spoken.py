"""One laptop: the GM locks the Watchers' plan, and then takes down the players'."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from insurgency.rules import review_watcher_plan
from tribes.errors import Refused
from tribes.models import Role, Seat

from ..game import Game, play
from ..mending.happenings import Undone
from ..models import Phase
from ..phases.requests import request_phase
from ..phases.seeds import draw_seeds
from ..planning.services import require_planning
from ..reveals.fixing import fixed_habitats
from .happenings import PlanShown, SpokenPlanReady, WatchersLocked
from .lock import is_locked, is_shown


def lock_watchers(seat: Seat, round_number: int, revision: int) -> None:
    """`revision` is that of the Watchers' plan as the GM saw it."""
    with play(seat.campaign_id, seat) as game:
        require_planning(game, round_number)
        if is_locked(game):
            return
        if revision != game.round.watcher_plan_revision:
            raise Refused(_("The Watchers' plan has just changed. Look it over, then lock it."))
        orders = [draft.order for draft in game.round.watcher_operations.all()]
        review = review_watcher_plan(
            game.rules, game.ruleset.watchers, game.position, game.capacity, orders, fixed_habitats(game)
        )
        # A correction could otherwise bring such an order to life once the players' plan is known.
        if any(review):
            raise Refused(
                _("The Watchers' plan has an order that is no longer legal. Change or remove it first.")
            )
        game.record(WatchersLocked())
        if not game.round.operations.exclude(changed_by=seat).exists():
            game.record(PlanShown())


def undo_lock(seat: Seat, round_number: int) -> None:
    """Nothing was rolled since the lock, so the deadline and any correction stay."""
    with play(seat.campaign_id, seat) as game:
        require_planning(game, round_number)
        undone = Undone(round_number, Phase.PLANNING, plans_seen=True, lock=True)
        in_force = game.events().filter(round=round_number, undone=False)
        if events := undone.takes_back(list(in_force)):
            in_force.filter(pk__in=[event.pk for event in events]).update(undone=True)
            game.seats().update(ready=False)
            game.record(undone)
            draw_seeds(game)


def show_plan(seat: Seat, round_number: int) -> None:
    """A player agrees that the GM may see what their side has drafted."""
    with play(seat.campaign_id, seat) as game:
        require_planning(game, round_number)
        if not is_locked(game):
            raise Refused(_("The GM can see your plan only while the Watchers' plan is locked."))
        if not is_shown(game):
            game.record(PlanShown(seat.name))


@contextmanager
def taking_down(seat: Seat, round_number: int) -> Iterator[Game]:
    """Within this the GM may use the services of the Resistance's plan."""
    with play(seat.campaign_id, seat) as game:
        require_planning(game, round_number)
        if not is_shown(game):
            raise Refused(_("The Resistance's plan is not open to you."))
        yield game


def mark_resistance_ready(seat: Seat, round_number: int, revision: int) -> None:
    """The Watchers' plan is final already, so this seals both."""
    with taking_down(seat, round_number) as game:
        if revision != game.round.plan_revision:
            raise Refused(_("The plan has just changed. Look it over, then mark ready again."))
        if game.campaign.phase_requests.filter(step=game.campaign.step).exists():
            return
        game.seats().exclude(role=Role.SPECTATOR).update(ready=True)
        game.record(SpokenPlanReady())
        request_phase(game, "ready")
