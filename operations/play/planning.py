"""Editing the two plans, and marking them ready."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Annotated, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Meta
from msgspec.structs import replace

from insurgency.rules import Position
from insurgency.rules.ruleset import MAX_CELLS, Frozen
from operations.models import Round
from operations.models.orders import Draft, WrittenOrder, draft_model
from operations.state import policy
from operations.state.game import Game, acting
from operations.state.precedence import left_of
from tribes.errors import Refused
from tribes.models import Role, Seat
from tribes.viewers import Audience, Viewer

from .moves import follow_change, has_missed_a_change, take_answers
from .requests import request_phase
from .reviewing import drafts_of, orders_of, require_legal, review_orders

Orders = Annotated[tuple[WrittenOrder, ...], Meta(max_length=2 * MAX_CELLS)]


class PlanChange(Frozen, frozen=True):
    """A change names orders by their content, not by an id.

    That way a change that a teammate has overtaken is noticed, and swapping its two halves undoes it.
    """

    add: Orders = ()
    remove: Orders = ()
    # After the change, the orders in `stand` repeat every round, and those in `halt` no longer do.
    stand: Orders = ()
    halt: Orders = ()


class Changed(NamedTuple):
    """A change returns what it left behind, so that the caller need not read that again."""

    round: Round
    position: Position
    revision: int
    drafts: list[Draft]


def change_plan(seat: Seat, round_number: int, side: Role, change: PlanChange) -> Changed:
    """Apply the whole change or none of it. Added orders take the places of removed ones, in order."""
    with acting(seat, policy.own_orders(side), round_number) as game:
        drafts = {draft.written: draft for draft in drafts_of(game, side)}
        before, standing = list(drafts), [order for order, draft in drafts.items() if draft.standing]
        wanted = [_tidy(game, side, order) for order in change.add]
        unwanted = [order for order in dict.fromkeys(change.remove) if order not in wanted]
        going = [drafts.pop(order) for order in unwanted if order in drafts]
        new = [order for order in wanted if order not in drafts]
        if len(going) < len(unwanted):
            _refuse_if_overtaken(unwanted, list(drafts.values()), still_to_do=bool(going or new), adds=wanted)
        if going or new:
            if side == Role.GM:
                _require_unrevealed(game, [order.habitat for order in (*unwanted, *new)])
            require_legal(game, side, list(drafts), new)
            version = plan_changed(game, side, edits=max(1, len(new)))
            for number, (order, draft) in enumerate(zip_longest(new, going), version - len(new) + 1):
                if order:
                    row = draft or draft_model(side)(round=game.round, number=number)
                    drafts[order] = _write(row, order, seat, number)
                else:
                    draft.delete()
            follow_change(game, side, seat, before, list(drafts), standing)
        _mark_standing(game, seat, side, drafts, change)
        position = game.position
    revision = game.round.revision_of(side)
    return Changed(game.round, position, revision, sorted(drafts.values(), key=lambda draft: draft.number))


def give_order(
    seat: Seat, round_number: int, side: Role, order: WrittenOrder, standing: bool | None = None
) -> Changed:
    """Add an order and displace what conflicts with it. An order with no operation only displaces."""
    with acting(seat, policy.own_orders(side), round_number) as game:
        present = orders_of(game, side)
        # An illegal order is removed whole, since its remainder would get the new order refused too.
        left = {
            old: None if refusal else rest
            for old, refusal in zip(present, review_orders(game, side, present), strict=True)
            if (rest := left_of(old, side, order)) != old
        }
        # Orders that stay in part are listed first, so that they keep their places.
        remove = sorted(left, key=lambda old: left[old] is None)
        given = (order,) if order.type else ()
        stand = given if standing else ()
        halt = given if standing is False else ()
        add = (*filter(None, left.values()), *given)
        return change_plan(seat, round_number, side, PlanChange(add, tuple(remove), stand, halt))


def replace_plan(
    seat: Seat,
    round_number: int,
    side: Role,
    orders: Sequence[WrittenOrder],
    revision: int | None = None,
    stand: Orders = (),
    halt: Orders = (),
) -> Changed:
    """With `revision`, the plan is replaced only if it is still the one that the sender saw."""
    with acting(seat, policy.own_orders(side), round_number) as game:
        present, wanted = orders_of(game, side), [_tidy(game, side, each) for each in orders]
        if revision not in (None, game.round.revision_of(side)) and set(present) != set(wanted):
            raise Refused("plan-changed", _("The plan has just changed. Look it over, then try again."))
        require_legal(game, side, [], wanted)
        return change_plan(seat, round_number, side, PlanChange(tuple(wanted), tuple(present), stand, halt))


def mark_ready(seat: Seat, round_number: int, ready: bool = True, revision: int | None = None) -> None:
    """`revision` names the plan that the seat was shown, so that nobody is ready for an unseen part."""
    with acting(seat, policy.MARK_READY, round_number) as game:
        if ready and revision is not None and _has_changed_for(game, seat, revision):
            raise Refused(
                "plan-changed", _("The plan has just changed. Look it over, then mark ready again.")
            )
        if game.seat_rows().filter(pk=seat.pk).exclude(ready=ready).update(ready=ready):
            game.touch(Audience.ALL)
        if ready and seat.role == Role.PLAYER and game.campaign.wants_leaders:
            take_answers(game, seat)
        seal_if_ready(game)


def _has_changed_for(game: Game, seat: Seat, seen: int) -> bool:
    present = game.round.revision_of(seat.role)
    if seen < present and seat.role == Role.PLAYER and game.has_leaders:
        return has_missed_a_change(game, seat, seen)
    return seen != present


def seal_if_ready(game: Game) -> None:
    if game.in_planning and not game.awaited_sides:
        request_phase(game, "ready")


def plan_changed(game: Game, side: Role, edits: int = 1) -> int:
    """Return the plan's new revision. `follow_change` clears the marks once the orders are written."""
    if side == Role.PLAYER and game.is_shown:
        game.touch(Audience.GM)
    if side == Role.GM:
        game.round.watcher_plan_revision += edits
    else:
        game.round.plan_revision += edits
    game.touch(Audience.GM if side == Role.GM else Audience.PLAYERS)
    return game.round.revision_of(side)


def _mark_standing(
    game: Game, seat: Seat, side: Role, drafts: dict[WrittenOrder, Draft], change: PlanChange
) -> None:
    """This round's plan stays the same, so its revision and the marks of readiness do too."""
    for order, standing in (dict.fromkeys(change.halt, False) | dict.fromkeys(change.stand, True)).items():
        if not policy.may_stand(Viewer.seated(seat), side):
            if standing:
                raise policy.other_seat()
            # The GM reads every order of a spoken plan as not standing, and may send it back so.
            continue
        draft = drafts.get(_tidy(game, side, order))
        if draft is None:
            raise Refused("overtaken", _("That order is no longer in the plan."))
        if draft.standing != standing:
            draft.standing, draft.changed_by, draft.changed_at = standing, seat, timezone.now()
            draft.save(update_fields=["standing", "changed_by", "changed_at"])
            game.touch(Audience.GM if side == Role.GM else Audience.PLAYERS)


def _tidy(game: Game, side: Role, order: WrittenOrder) -> WrittenOrder:
    if side == Role.GM:
        return WrittenOrder.of(order.for_watchers, order.note)
    claims = order.scouting and game.rules.scouting_helps_one
    return replace(order, cells=tuple(sorted(order.cells)), scouting=claims)


def _refuse_if_overtaken(
    unwanted: list[WrittenOrder], drafts: list[Draft], still_to_do: bool, adds: list[WrittenOrder]
) -> None:
    """An order to be removed may be missing from the plan only if the change was made already."""
    cells = {cell for order in unwanted for cell in order.cells}
    habitats = {order.habitat for order in unwanted if not order.cells}
    for draft in drafts:
        order = draft.written
        if order not in adds and (cells.intersection(order.cells) or order.habitat in habitats):
            words = _("%(name)s has just changed this order. Look it over, then try again.")
            raise Refused("overtaken", words, name=str(draft.changed_by or _("The advisor")))
    if still_to_do and adds:
        raise Refused("overtaken", _("That order is no longer in the plan."))


def _require_unrevealed(game: Game, habitats: list[str]) -> None:
    if revealed := game.revealed_habitats.intersection(habitats):
        words = _(
            "%(habitat)s: you have revealed the plan for this habitat, so it stays as it is this round."
        )
        raise Refused("habitat-revealed", words, habitat=game.names().tribe(min(revealed)))


def _write(draft: Draft, order: WrittenOrder, seat: Seat, version: int) -> Draft:
    draft.say(order)
    draft.standing = False
    draft.version, draft.changed_by, draft.changed_at = version, seat, timezone.now()
    draft.save()
    return draft
