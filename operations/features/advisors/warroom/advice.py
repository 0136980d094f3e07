"""Orders to add to a side's plan: the advisor's, or last round's. Both plan around what is there."""

from random import Random

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from insurgency.rules import Ruleset
from insurgency.strategy.advisor import Advisor
from insurgency.strategy.aims import Aim, Appetite
from insurgency.strategy.comparing import temptations
from insurgency.strategy.watcher_advisor import WatcherAdvisor
from insurgency.strategy.watcher_aims import WatcherAim
from operations.events.log import latest
from operations.events.phases import PlansSealed, WatchersSealed
from operations.models.orders import WrittenOrder
from operations.reading.leaders import leaders_of
from operations.reading.plans import Plan, ShownOrder, open_plan, plan_of
from operations.state.scene import Scene
from tribes.models import Role

from .past import past_of
from .reasons import fear_in_words, game_plan, reason_for, watcher_reason, watcher_reasons


class Proposal(Struct):
    lines: list[ShownOrder]
    remarks: list[str]


def suggest(scene: Scene, aim: Aim, appetite: Appetite) -> Proposal:
    names, position, kept = scene.names, scene.position, open_plan(scene, Role.PLAYER).legal
    decision = Advisor(scene.rules, aim, appetite).facing(position, past_of(scene))
    given = [order.for_cells for order in kept]
    merits = decision.advise(given)
    advised = [WrittenOrder.of(merit.order) for merit in merits]
    lines = plan_of(scene, Role.PLAYER, kept + advised).lines[len(kept) :]
    added = [merit.order for merit in merits]
    rivals = temptations(decision, given, added)
    for line, merit, temptation in zip(lines, merits, rivals, strict=True):
        line.reason = reason_for(merit, temptation, decision, [*given, *added], names)
    busy = {cell for order in kept + advised for cell in order.cells}
    remarks = game_plan(aim, decision, merits)
    if idle := [cell for cell in position.cells if cell not in busy]:
        words = _("Lying low, since no order is worth its risk: %(cells)s.")
        remarks.append(words % {"cells": names.cell_list(idle)})
    elif not lines:
        remarks.append(_("Every cell has an order. Clear the plan for a new one."))
    return Proposal(lines, remarks)


def own_part_of(scene: Scene, proposal: Proposal) -> Proposal:
    """Leaves the cells of teammates who are there to their leaders, unless no other cell is left to order."""
    seat = scene.viewer.seat
    theirs = {key for key, leader in leaders_of(scene).items() if leader != seat and not leader.is_away}
    parts = [
        (line, tuple(cell for cell in line.order.cells if cell not in theirs)) for line in proposal.lines
    ]
    if not any(cells for _line, cells in parts) or all(cells == line.order.cells for line, cells in parts):
        return proposal
    own, kept = [(line, cells) for line, cells in parts if cells], open_plan(scene, Role.PLAYER).legal
    orders = [replace(line.order, cells=cells) for line, cells in own]
    lines = plan_of(scene, Role.PLAYER, kept + orders).lines[len(kept) :]
    for line, (whole, _cells) in zip(lines, own, strict=True):
        # The advisor's reason gives figures for the whole crew.
        line.reason = whole.reason if line.order == whole.order else ""
    return Proposal(lines, [*proposal.remarks, _("Your teammates' cells are left to them.")])


def suggest_for_watchers(scene: Scene, aim: WatcherAim, variant: int) -> Proposal:
    """Suggestions are mixed with the server's secret, so that reading the source cannot predict them."""
    side, plan, past = scene.watcher_side, open_plan(scene, Role.GM), past_of(scene)
    chance = Random(
        salted_hmac("suggestion", f"{scene.number}/{side.capacity}/{variant}", algorithm="sha256").digest()
    )
    merits = WatcherAdvisor(Ruleset(scene.rules, side.rules), aim).advise(
        scene.position,
        side.capacity,
        past,
        chance,
        [order.for_watchers for order in plan.legal],
        closed=scene.revealed_habitats,
    )
    advised = [WrittenOrder.of(merit.order) for merit in merits]
    lines = plan_of(scene, Role.GM, plan.legal + advised).lines[len(plan.legal) :]
    for line, merit in zip(lines, merits, strict=True):
        line.reason = watcher_reason(merit, scene.position, past)
    if not lines:
        return Proposal(lines, [_("The advisor has no order to add.")])
    return Proposal(lines, [fear_in_words(merits[0].fear)] if past.plans else [])


def explain_the_autopilot(scene: Scene, plan: Plan) -> None:
    side = scene.watcher_side
    reasons = watcher_reasons(Ruleset(scene.rules, side.rules), scene.position, side.capacity, past_of(scene))
    automatic = {draft.habitat for draft in scene.watcher_drafts if draft.changed_by_id is None}
    for line in plan.lines:
        if line.order.habitat in automatic:
            line.reason = reasons.get(line.order.for_watchers, "")


def repeat_last_round(scene: Scene, side: Role) -> Proposal:
    """Propose last round's orders again, without the notes and bonuses that belonged to that round."""
    kept = open_plan(scene, side).legal
    remarks: list[str] = []
    planned = {replace(order, disinformation=False, scouting=False, note="") for order in kept}
    last = _last_orders(scene, side)
    again = [order for order in last if order not in planned]
    if side == Role.PLAYER:
        again, remarks = _with_free_cells(scene, again, kept)
    lines = []
    for line in plan_of(scene, side, kept + again).lines[len(kept) :]:
        if line.order.habitat in scene.revealed_habitats and side == Role.GM:
            line.illegal = _("The plan for this habitat has been revealed.")
        if line.illegal:
            remarks.append(_dropped(scene, line.title, line.order, line.illegal))
        else:
            lines.append(line)
    if not (lines or remarks):
        remarks = [
            _("Last round's orders are in the plan already.")
            if last
            else _("There were no orders last round.")
        ]
    return Proposal(lines, remarks)


def _last_orders(scene: Scene, side: Role) -> list[WrittenOrder]:
    events = scene.events().filter(round=scene.number - 1)
    sealed = latest(events, WatchersSealed) if side == Role.GM else latest(events, PlansSealed)
    orders = map(WrittenOrder.of, sealed.orders) if sealed else ()
    return [replace(order, disinformation=False, scouting=False) for order in orders]


def _with_free_cells(
    scene: Scene, orders: list[WrittenOrder], kept: list[WrittenOrder]
) -> tuple[list[WrittenOrder], list[str]]:
    busy = {cell for order in kept for cell in order.cells}
    manned, remarks = [], []
    for order in orders:
        reasons = {
            cell: _("%(cell)s has an order already.") if cell in busy else _("%(cell)s is lost.")
            for cell in order.cells
            if cell in busy or cell not in scene.position.cells
        }
        why = " ".join(words % {"cell": scene.names.cell(cell)} for cell, words in reasons.items())
        title = scene.names.operation(order.type)
        if cells := tuple(cell for cell in order.cells if cell not in reasons):
            manned.append(replace(order, cells=cells))
            if reasons:
                words = _("With fewer cells: %(operation)s (%(tribe)s). %(reason)s")
                remarks.append(
                    words % {"operation": title, "tribe": scene.names.tribe(order.habitat), "reason": why}
                )
        else:
            remarks.append(_dropped(scene, title, order, why))
    return manned, remarks


def _dropped(scene: Scene, title: str, order: WrittenOrder, reason: str) -> str:
    about = {"operation": title, "tribe": scene.names.tribe(order.habitat), "reason": reason}
    return _("Dropped: %(operation)s (%(tribe)s). %(reason)s") % about
