"""A side's whole plan, open or sealed, with a line for each order and what is left for the next."""

from collections import Counter
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec import Struct
from msgspec.structs import replace

from insurgency.rules import (
    PLAYERS_CELL,
    Order,
    Position,
    Refusal,
    Rules,
    Squads,
    WatcherOrder,
    cell_counts,
    chance_of_a_face,
    odds,
    review_plan,
    review_watcher_plan,
    squads_left,
    targets,
)
from insurgency.rules.plans import deployable
from insurgency.rules.pools import success_pool
from insurgency.rules.ruleset import MAX_CELLS
from operations.events.log import every
from operations.events.phases import OrderDropped, PlansSealed, WatchersSealed
from operations.events.refusals import explain
from operations.events.standing import OrdersRepeated
from operations.models.orders import Draft, WrittenOrder
from operations.state import policy
from operations.state.precedence import PRECEDENCE, Precedence, left_of
from operations.state.scene import Scene
from tribes import describe
from tribes.figures import percent, signed
from tribes.models import Role
from tribes.names import Names, local
from tribes.viewers import Audience

from .choices import joined_risks, risk_words
from .rolls import sealed_sign


class ShownOrder(Struct, omit_defaults=True):
    order: WrittenOrder
    title: str
    # The crew is the names of the order's cells, or the squads that it takes.
    crew: str = ""
    homes: list[str] = []
    success: str = ""
    risk: str = ""
    # `joined` is the chance of success if one more cell joins.
    joined: str = ""
    # Where cells share their danger, `joined_risks` is their risk with that cell, by the words for its
    # journey.
    joined_risks: dict[str, str] = {}
    warning: str = ""
    # `illegal` says why the rules do not allow the order.
    illegal: str = ""
    by: str = ""
    # `reason` says why the advisor suggests the order.
    reason: str = ""
    # Only a sealed line has a sign, since the planner finds an open line's among its choices.
    sign: str = ""
    # A standing order repeats every round.
    standing: bool = False


class OrderRow(Struct):
    """One line stands for `count` like orders. `number` is the first one's place in the plan."""

    line: ShownOrder
    number: int
    count: int

    @property
    def mark(self) -> str:
        return f"×{self.count}" if self.count > 1 else str(self.number)


class Openings(Struct, omit_defaults=True):
    # `barred` gives by habitat the reason why each operation is barred. "" stands for every other habitat.
    barred: dict[str, dict[str, str]]
    # In these habitats a single-use Reconnaissance bonus is still to be claimed.
    unclaimed: list[str] = []
    # `bonus` describes the Disinformation bonus, if the Resistance has it this round.
    bonus: str = ""
    left: Squads | None = None
    # The Watchers are spent once the squads that are left suffice for no operation that takes any.
    is_spent: bool = False


class Plan(Struct, omit_defaults=True):
    lines: list[ShownOrder]
    openings: Openings
    precedence: Precedence
    reminders: list[str] = []
    # The players have been shown the plan for these habitats.
    fixed: list[str] = []
    # `stopped` says which standing orders have stopped this round, and why.
    stopped: list[str] = []

    @property
    def legal(self) -> list[WrittenOrder]:
        return [line.order for line in self.lines if not line.illegal]


def open_plan(scene: Scene, side: Role, drafts: Sequence[Draft] | None = None) -> Plan:
    if drafts is None:
        drafts = scene.watcher_drafts if side == Role.GM else scene.drafts
    plan = plan_of(scene, side, [draft.written for draft in drafts])
    seated = {seat.pk: seat for seat in scene.seats}
    plan.stopped, is_own = stopped_orders(scene, side, plan.legal), policy.may_stand(scene.viewer, side)
    for line, draft in zip(plan.lines, drafts, strict=True):
        line.standing = is_own and draft.standing
        if draft.changed_by_id is None:
            line.by = _("The advisor")
        elif draft.changed_by_id not in seated:
            line.by = _("Handed over to the other players")
        elif seated[draft.changed_by_id] != scene.viewer.seat:
            line.by = seated[draft.changed_by_id].name
    return plan


def stopped_orders(scene: Scene, side: Role, orders: list[WrittenOrder]) -> list[str]:
    """A stop is shown until its cells, or the Watchers in its habitat, have another order."""
    if not policy.may_stand(scene.viewer, side):
        return []
    return [
        stop.words(scene.names)
        for repeated in scene.all_this_round(OrdersRepeated)
        for stop in repeated.stopped
        if bool(stop.order.cells) == (side == Role.PLAYER)
        and all(left_of(stop.order, side, order) for order in orders)
    ]


def present_plan(scene: Scene, side: Role) -> list[ShownOrder]:
    """Return this round's orders, sealed or not, and refuse whoever may not read them."""
    if not policy.may_read_plan(scene, scene.viewer, side):
        raise policy.other_seat()
    return sealed_lines(scene, side) if scene.phase.is_sealed else open_plan(scene, side).lines


def plan_of(scene: Scene, side: Role, orders: Sequence[WrittenOrder]) -> Plan:
    return _watcher_plan(scene, orders) if side == Role.GM else _resistance_plan(scene, orders)


def sealed_lines(scene: Scene, side: Role) -> list[ShownOrder]:
    """The list is empty before the seal, and for whoever may not see that side's plan."""
    if side == Role.GM:
        return [
            ShownOrder(
                WrittenOrder.of(order, watch.notes.get(order.habitat, "")),
                local(watch.titles[order.habitat]),
                sign=sealed_sign(watch, order, scene.watcher_side.rules),
            )
            for watch in scene.all_this_round(WatchersSealed)
            for order in watch.orders
        ]
    return [
        replace(
            _line(scene.names, sealed.position, WrittenOrder.of(order, sealed.notes.get(order.id, ""))),
            sign=scene.names.sign(order.type),
        )
        for sealed in scene.all_this_round(PlansSealed)
        for order in sealed.orders
    ]


def by_habitat(lines: list[ShownOrder]) -> list[OrderRow]:
    """Orders that differ only in their cells share a row, as they do in the planner."""
    habitats: dict[str, dict[object, list[ShownOrder]]] = {}
    for line in lines:
        cells = line.order.cells
        said = (replace(line.order, cells=()), len(cells), PLAYERS_CELL in cells, line.standing)
        key = (*said, line.success, line.illegal, line.warning)
        habitats.setdefault(line.order.habitat, {}).setdefault(key, []).append(line)
    numbers = {line.order: number for number, line in enumerate(lines, 1)}
    return [
        OrderRow(_together(like), numbers[like[0].order], len(like))
        for groups in habitats.values()
        for like in groups.values()
    ]


def _together(like: list[ShownOrder]) -> ShownOrder:
    """Where the risks differ, the highest is given as a limit."""
    risks = {line.risk for line in like}
    worst = max(risks, key=lambda risk: (int("".join(filter(str.isdigit, risk)) or 0), risk))
    return replace(
        like[0],
        crew=("; " if len(like[0].order.cells) > 1 else ", ").join(line.crew for line in like),
        homes=[home for line in like for home in line.homes],
        risk=f"≤{worst.replace('>99', '100').lstrip('<')}" if len(risks) > 1 else worst,
    )


def dropped_orders(scene: Scene, audience: Audience) -> list[str]:
    """Say in words which orders the seal took out of a plan, and why."""
    if not scene.this_round(OrderDropped):
        return []
    events = scene.events().filter(round=scene.number, audience=audience)
    return [dropped.words(scene.names) for dropped in every(events, OrderDropped)]


def _line(
    names: Names, position: Position, written: WrittenOrder, refusal: Refusal | None = None
) -> ShownOrder:
    homes = [position.cells[cell] or "" for cell in written.cells if cell in position.cells]
    line = ShownOrder(written, names.operation(written.type), names.cell_list(written.cells), homes)
    if refusal:
        line.illegal = explain(refusal, names)
        return line
    order = written.for_cells
    chances = odds(names.rules, position, order)
    line.success, line.risk = percent(chances.success), risk_words(chances)
    with_one_more = success_pool(names.rules, position, replace(order, cells=(*order.cells, "")))
    line.joined = percent(chance_of_a_face(with_one_more.dice))
    if names.rules.shared_danger:
        line.joined_risks = joined_risks(names.rules, position, order)
    if not chances.pool.dice and order.is_mission:
        line.warning = _("Should this mission be rolled, it fails: it has no success dice.")
    elif not chances.pool.dice:
        line.warning = _("With no success dice, it fails without a roll. Danger is still rolled.")
    return line


def _resistance_plan(scene: Scene, written: Sequence[WrittenOrder]) -> Plan:
    rules, position = scene.rules, scene.position
    orders = [each.for_cells for each in written]
    review = list(review_plan(rules, position, orders))
    lines = [_line(scene.names, position, *each) for each in zip(written, review, strict=True)]
    _warn_of_room(scene, lines)
    legal = [order for order, refusal in zip(orders, review, strict=True) if not refusal]
    helped = {order.habitat for order in legal if order.scouting or not rules.scouting_helps_one}
    unused = [key for key in targets(rules, position) if key in position.scouted and key not in helped]
    openings = Openings(_barred(rules, legal), unused if rules.scouting_helps_one else [])
    if position.disinformation:
        dice = {"dice": signed(rules.disinformation_dice)}
        openings.bonus = _("Use the Disinformation bonus (%(dice)s)") % dice
    return Plan(lines, openings, PRECEDENCE[Role.PLAYER], list(_reminders(scene, legal, unused)))


def _barred(rules: Rules, legal: list[Order]) -> dict[str, dict[str, str]]:
    used_up = {order.type for order in legal if rules.repertoire[order.type].once_a_round}
    barred = {"": {key: _("Already in the plan") for key in sorted(used_up)}}
    if rules.one_of_each_kind:
        for order in legal:
            barred.setdefault(order.habitat, dict(barred[""]))[order.type] = _("Already planned here")
    return barred


def _warn_of_room(scene: Scene, lines: list[ShownOrder]) -> None:
    rules, position = scene.rules, scene.position
    recruiting = [line for line in lines if not line.illegal and rules.repertoire[line.order.type].recruits]
    cells = cell_counts(rules, position) if recruiting else Counter()
    recruits: Counter[str] = Counter()
    for line in recruiting:
        habitat = line.order.habitat
        room = rules.cell_limit(position.tribes[habitat].population) - cells[habitat]
        if len(position.cells) > MAX_CELLS:
            line.warning = _("No room for a new cell: a campaign holds at most %(most)s.") % {
                "most": MAX_CELLS
            }
        elif room <= 0:
            line.warning = _(
                "No room for a new cell: this tribe is at its limit, unless it loses one this round."
            )
        elif recruits[habitat] >= room:
            line.warning = ngettext(
                "This tribe has room for %(count)s more cell, and other orders already recruit that many.",
                "This tribe has room for %(count)s more cells, and other orders already recruit that many.",
                room,
            ) % {"count": room}
        recruits[habitat] += 1


def _reminders(scene: Scene, legal: list[Order], scouted: list[str]) -> Iterator[str]:
    rules = scene.rules
    if scene.position.disinformation and not any(order.disinformation for order in legal):
        words = _("The Disinformation bonus (%(dice)s) is unspent. Give it to an operation, or it lapses.")
        yield words % {"dice": signed(rules.disinformation_dice)}
    if scouted:
        words = _("The Reconnaissance bonus (%(dice)s) is unspent, and lapses after this round: %(tribes)s.")
        yield words % {
            "dice": signed(rules.scouting_dice),
            "tribes": ", ".join(map(scene.names.tribe, scouted)),
        }
    if legal and not any(PLAYERS_CELL in order.cells for order in legal):
        words = _("%(cell)s has no order, so this round will have no mission.")
        yield words % {"cell": scene.names.cell(PLAYERS_CELL)}


def _watcher_plan(scene: Scene, written: Sequence[WrittenOrder]) -> Plan:
    rules, position, side = scene.rules, scene.position, scene.watcher_side
    orders = [each.for_watchers for each in written]
    review = review_watcher_plan(rules, side.rules, position, side.capacity, orders, scene.committed_habitats)
    known = {operation.key: operation for operation in side.rules.operations}
    lines, legal = [], []
    for each, refusal in zip(written, review, strict=True):
        lines.append(ShownOrder(each, local(known[each.type].name) if each.type in known else each.type))
        if refusal:
            lines[-1].illegal = explain(refusal, scene.names)
        else:
            lines[-1].crew = describe.squad_cost(known[each.type].cost)
            legal.append(each.for_watchers)

    barred = {}
    for habitat in targets(rules, position):
        # A new order replaces the habitat's present one, and so can use its squads.
        left = squads_left(side.rules, side.capacity, [order for order in legal if order.habitat != habitat])
        barred[habitat] = {
            key: _("Too few squads left") if refusal.code == "too-few-squads" else _("Checkpoint abandoned")
            for key in side.rules.repertoire
            if (refusal := deployable(rules, side.rules, position, WatcherOrder(key, habitat), left))
        }
    barred |= {key: dict.fromkeys(side.rules.repertoire, _("Revealed")) for key in scene.revealed_habitats}
    left = squads_left(side.rules, side.capacity, legal)
    costs = [each.cost for each in side.rules.repertoire.values() if each.cost.ground or each.cost.aerial]
    is_spent = bool(costs) and all(cost.ground > left.ground or cost.aerial > left.aerial for cost in costs)
    openings = Openings(barred, left=left, is_spent=is_spent)
    return Plan(lines, openings, PRECEDENCE[Role.GM], fixed=sorted(scene.revealed_habitats))
