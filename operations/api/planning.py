"""A side's plan: reading it, replacing it, and what could be added to it."""

from collections.abc import Sequence
from typing import Annotated, Literal

from django.utils.translation import gettext as _
from ninja import Field, Query, Router

from insurgency.rules import odds
from insurgency.rules.ruleset import MAX_CELLS
from operations.features.advisors.solo.reading.games import solo_of
from operations.features.advisors.solo.services import ask_the_advisor
from operations.features.advisors.warroom import advice
from operations.features.by_post.order_text.plans import read_plan, write_plan
from operations.features.by_post.order_text.posts import MAX_TEXT, too_long
from operations.models.orders import WrittenOrder
from operations.play.planning import replace_plan
from operations.reading.choices import resistance_choices, watcher_choices
from operations.reading.options import cell_keys, idle_cells, options, without
from operations.reading.plans import ShownOrder, open_plan, plan_of, present_plan, stopped_orders
from operations.state import policy
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.models import Role

from .access import scene_after
from .fields import CellNames, Count, Name, Note, Sent, Shown, examples, source
from .routing import route

router = Router(tags=["Planning"])

Side = Annotated[
    Literal["player", "gm"] | None,
    Query(description="Your own by default. The GM names `player` to take down a spoken plan."),
]


class OrderSent(Sent):
    operation: Name
    habitat: Name
    cells: list[Name] = Field(default=[], max_length=MAX_CELLS + 1, description="By name or by key.")
    disinformation: bool = False
    scouting: bool = False
    note: Note = ""
    separately: bool = Field(
        default=False, description="Each cell carries it out as an operation of its own."
    )
    standing: bool | None = Field(
        default=None,
        description="Whether it repeats every round. Left out, an unchanged order stays as it is.",
    )
    # These fields are ignored. They are allowed so that an order can be sent back as the plan gives it.
    success: float | None = None
    risk: float | None = None
    illegal: str | None = None


class Order(Shown):
    operation: str = source("order.type")
    habitat: str = source("order.habitat")
    cells: CellNames = source("order.cells")
    disinformation: bool = source("order.disinformation")
    scouting: bool = source("order.scouting")
    note: str = source("order.note")
    standing: bool = Field(description="Whether it repeats every round. The other side always reads false.")
    success: float | None = Field(description="From 0 to 1, leaving out what the Watchers do.")
    risk: float | None = Field(description="The chance of losing a cell.")
    illegal: str | None = Field(description="Why the seal would drop it.")


class Plan(Shown):
    orders: list[Order]
    text: str = Field(description="The same, as text that reads back.")
    round: int
    revision: int
    sealed: bool
    remarks: list[str] = Field(
        description="What was left out of the text that was sent, or what the call has cost."
    )
    stopped: list[str] = Field(description="Which standing orders have stopped this round, and why.")


class PlanSent(Sent):
    """Either `text` or `orders`. The examples are a player's; a GM might send "Patrol at the apes"."""

    model_config = examples(
        {"text": "Players: Recon at Cats"},
        {"orders": [{"operation": "reconnaissance", "habitat": "cat", "cells": ["players"]}]},
    )

    text: str | None = Field(default=None, max_length=MAX_TEXT)
    orders: list[OrderSent] | None = Field(default=None, max_length=2 * MAX_CELLS)
    round: Count | None = Field(default=None, description="Refused unless this round is being planned.")
    revision: Count | None = Field(default=None, description="Refused if the plan has changed since.")


def _open_side(scene: Scene, asked: str | None, number: int | None = None) -> Role:
    side = Role(asked or scene.viewer.side)
    policy.own_orders(side).require(scene, scene.viewer, number)
    return side


def order_of(scene: Scene, line: ShownOrder) -> Order:
    weighed = line.order.cells and not (line.illegal or scene.phase.is_sealed)
    chances = odds(scene.rules, scene.position, line.order.for_cells) if weighed else None
    return Order.of(
        names=scene.names,
        order=line.order,
        standing=line.standing,
        success=chances and chances.success,
        risk=chances and chances.risk,
        illegal=line.illegal or None,
    )


def _plan(scene: Scene, side: Role, lines: Sequence[ShownOrder], remarks: Sequence[str] = ()) -> Plan:
    return Plan(
        orders=[order_of(scene, line) for line in lines],
        text=write_plan(scene, side, [line.order for line in lines if not line.illegal]),
        round=scene.number,
        revision=scene.plan_revision(side),
        sealed=scene.phase.is_sealed,
        remarks=list(remarks),
        stopped=stopped_orders(scene, side, [line.order for line in lines if not line.illegal]),
    )


def _orders(scene: Scene, side: Role, sent: PlanSent) -> tuple[list[WrittenOrder], list[str]]:
    if sent.text is not None and sent.orders is None:
        reading = read_plan(scene, side, sent.text)
        return reading.orders(), reading.remarks
    if sent.orders is None or sent.text is not None:
        raise Refused("invalid", _("Send either “text” or “orders”."))
    orders = [order for each in sent.orders for order in _written(scene, each)]
    if len(orders) > 2 * MAX_CELLS:
        raise too_long()
    return orders, []


def _written(scene: Scene, sent: OrderSent) -> list[WrittenOrder]:
    cells, note = cell_keys(scene, sent.cells), sent.note.strip()
    order = WrittenOrder(sent.operation, sent.habitat, cells, sent.disinformation, sent.scouting, note)
    return order.apart() if sent.separately else [order]


def _marked(scene: Scene, sent: PlanSent, standing: bool) -> tuple[WrittenOrder, ...]:
    marked = (each for each in sent.orders or () if each.standing is standing)
    return tuple(order for each in marked for order in _written(scene, each))


@route(router, "GET", "/plan")
def plan(scene: Scene, side: Side = None) -> Plan:
    """This round's plan. Every seat can read the Resistance's once it is sealed."""
    whose = Role(side or scene.viewer.side)
    return _plan(scene, whose, present_plan(scene, whose))


@route(router, "PUT", "/plan")
def put_plan(scene: Scene, sent: PlanSent, side: Side = None) -> Plan:
    """Replace the side's whole plan. If any line is unclear or illegal, nothing is saved."""
    whose, seat = _open_side(scene, side, sent.round), scene.viewer.own_seat
    orders, remarks = _orders(scene, whose, sent)
    stand, halt = _marked(scene, sent, True), _marked(scene, sent, False)
    replace_plan(seat, scene.number, whose, orders, sent.revision, stand, halt)
    scene = scene_after(scene)
    return _plan(scene, whose, open_plan(scene, whose).lines, remarks)


@route(router, "POST", "/plan/reading", changes_nothing=True)
def try_plan(scene: Scene, sent: PlanSent, side: Side = None) -> Plan:
    """How a plan would be read, with its odds. Nothing is saved."""
    whose = _open_side(scene, side, sent.round)
    orders, remarks = _orders(scene, whose, sent)
    return _plan(scene, whose, plan_of(scene, whose, orders).lines, remarks)


@route(router, "GET", "/plan/suggestion")
def suggestion(scene: Scene, side: Side = None) -> Plan:
    """The plan with what the advisor would add. No order is saved.

    In a solo game, this call makes the game an assisted one, which is scored apart.
    """
    whose = _open_side(scene, side)
    if whose == Role.GM:
        proposal = advice.suggest_for_watchers(scene, "learning", 0)
    else:
        proposal = ask_the_advisor(scene.viewer.own_seat, scene.number, "balanced", "steady")
    kept = [line for line in open_plan(scene, whose).lines if not line.illegal]
    remarks = [_("This game counts as assisted, and is scored apart.")] if solo_of(scene) else []
    return _plan(scene, whose, kept + proposal.lines, remarks)


class Chance(Shown):
    operation: str = source("order.type")
    habitat: str = source("order.habitat")
    success: float | None = source("odds.success", default=None)
    risk: float | None = source("odds.risk", default=None)


class Operation(Shown):
    key: str
    name: str
    description: str
    effects: list[str]
    cost: str


class Choices(Shown):
    operations: list[Operation] = source("offered.offers")
    habitats: list[str] = source("offered.habitats")
    idle_cells: CellNames
    cells: CellNames = Field(description="The crew that the choices are for.")
    choices: list[Chance] = Field(description="Each order that may be added to the plan as it stands.")


@route(router, "GET", "/choices")
def choices(
    scene: Scene,
    cell: Annotated[
        list[Name], Query(max_length=50, description="The crew. By default, the next idle cell.")
    ] = [],  # noqa: B006
    side: Side = None,
) -> Choices:
    """The legal choices, with their odds."""
    whose = _open_side(scene, side)
    rest, idle, crew = open_plan(scene, whose).legal, [], []
    if whose == Role.GM:
        offered = watcher_choices(scene, scene.watcher_side)
    else:
        offered, idle = resistance_choices(scene), idle_cells(scene, rest)
        crew = sorted(set(cell_keys(scene, cell))) or idle[:1]
        if unknown := set(crew) - scene.position.cells.keys():
            raise Refused("unknown-cell", _("%(cell)s is not among the living cells."), cell=min(unknown))
        rest = without(rest, crew)
    legal = options(scene, whose, rest, crew)
    return Choices.of(names=scene.names, offered=offered, idle_cells=idle, cells=crew, choices=legal)
