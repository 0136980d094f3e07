"""Editing the two plans, and marking them ready."""

from collections.abc import Iterable
from typing import TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _

from insurgency.rules import Order, Refusal, WatcherOrder, review_plan, review_watcher_plan
from operations.events.refusals import illegal
from operations.models import Operation, WatcherOperation
from operations.models.orders import Draft
from operations.state import policy
from operations.state.game import Game, acting
from tribes.errors import Refused
from tribes.models import Role, Seat
from tribes.viewers import Audience

from .requests import request_phase

D = TypeVar("D", bound=Draft)


class Overtaken(Refused):
    """Someone else changed or removed the order first. `draft` is their version, if there is one."""

    def __init__(self, draft: Draft | None) -> None:
        if draft is None:
            message = _(
                "This order was removed while you were editing it. Save again to add yours as a new one."
            )
        else:
            message = _("%(name)s changed this order while you were editing it.") % {
                "name": draft.changed_by or _("The advisor")
            }
        super().__init__("overtaken", message)
        self.draft = draft


def save_order(
    seat: Seat,
    round_number: int,
    order: Order,
    note: str = "",
    number: int | None = None,
    version: int | None = None,
) -> Operation:
    """Add an order to the Resistance's plan, or replace the given version of order `number`."""
    with acting(seat, policy.ORDER_CELLS, round_number) as game:
        drafts = list(game.round.operations.all())
        draft = Operation(round=game.round) if number is None else _unchanged(drafts, number, version)
        others = [other.order for other in drafts if other is not draft]
        _require_legal(game, review_plan(game.rules, game.position, [*others, order]))
        draft.cells, draft.disinformation, draft.scouting = (
            list(order.cells),
            order.disinformation,
            order.scouting,
        )
        return _save(game, Role.PLAYER, seat, draft, order, note)


def save_watcher_order(
    seat: Seat,
    round_number: int,
    order: WatcherOrder,
    note: str = "",
    number: int | None = None,
    version: int | None = None,
) -> WatcherOperation:
    with acting(seat, policy.ORDER_WATCHERS, round_number) as game:
        drafts = list(game.round.watcher_operations.all())
        draft = WatcherOperation(round=game.round) if number is None else _unchanged(drafts, number, version)
        _require_unrevealed(game, draft.habitat, order.habitat)
        plan = [*(other.order for other in drafts if other is not draft), order]
        watchers, fixed = game.ruleset.watchers, game.revealed_habitats
        _require_legal(
            game, review_watcher_plan(game.rules, watchers, game.position, game.capacity, plan, fixed)
        )
        return _save(game, Role.GM, seat, draft, order, note)


def remove_order(seat: Seat, round_number: int, side: Role, number: int, version: int) -> None:
    with acting(seat, policy.own_orders(side), round_number) as game:
        drafts = game.round.watcher_operations if side == Role.GM else game.round.operations
        if draft := drafts.filter(number=number).first():
            _unchanged([draft], number, version)
            if side == Role.GM:
                _require_unrevealed(game, draft.habitat)
            plan_changed(game, side)
            draft.delete()


def mark_ready(seat: Seat, round_number: int, ready: bool = True, revision: int | None = None) -> None:
    """`revision` is that of the plan which they were shown: nobody is ready for a plan they have not seen."""
    with acting(seat, policy.MARK_READY, round_number) as game:
        if ready and revision not in (None, getattr(game.round, _revision_field(Role(seat.role)))):
            raise Refused(
                "plan-changed", _("The plan has just changed. Look it over, then mark ready again.")
            )
        if game.seat_rows().filter(pk=seat.pk).exclude(ready=ready).update(ready=ready):
            game.touch(Audience.ALL)
        seal_if_ready(game)


def seal_if_ready(game: Game) -> None:
    if game.in_planning and not game.awaited_sides:
        request_phase(game, "ready")


def plan_changed(game: Game, side: Role, edits: int = 1) -> int:
    """Count edits to a side's plan and clear that side's marks. Returns the new revision."""
    if side == Role.PLAYER and game.is_shown:
        game.touch(Audience.GM)
    field = _revision_field(side)
    revision: int = getattr(game.round, field) + edits
    setattr(game.round, field, revision)
    game.round.save(update_fields=[field])
    game.touch(Audience.GM if side == Role.GM else Audience.PLAYERS)
    if game.seat_rows().filter(role=side, ready=True).update(ready=False):
        game.touch(Audience.ALL)
    return revision


def _require_unrevealed(game: Game, *habitats: str) -> None:
    if revealed := game.revealed_habitats.intersection(habitats):
        words = _(
            "%(habitat)s: you have revealed the plan for this habitat, so it stays as it is this round."
        )
        raise Refused("habitat-revealed", words, habitat=game.names().tribe(min(revealed)))


def _revision_field(side: Role) -> str:
    return "watcher_plan_revision" if side == Role.GM else "plan_revision"


def _unchanged(drafts: Iterable[D], number: int, version: int | None) -> D:
    draft = next((draft for draft in drafts if draft.number == number), None)
    if draft is None or draft.version != version:
        raise Overtaken(draft)
    return draft


def _require_legal(game: Game, review: Iterable[Refusal | None]) -> None:
    """Only the last order is on trial: one that a correction made illegal must not block the rest."""
    *_others, refusal = review
    if refusal:
        raise illegal(refusal, game.names())


def _save(game: Game, side: Role, seat: Seat, draft: D, order: Order | WatcherOrder, note: str) -> D:
    draft.version = plan_changed(game, side)
    draft.number = draft.number or draft.version
    draft.type, draft.habitat, draft.note = order.type, order.habitat, note
    draft.changed_by, draft.changed_at = seat, timezone.now()
    draft.save()
    return draft
