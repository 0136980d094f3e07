"""One order as a page shows it: in words, with its odds and what to beware of."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from insurgency.rules import (
    Habitat,
    Order,
    Pool,
    Position,
    Refusal,
    WatcherOrder,
    WatcherRules,
    cell_counts,
    chance_of_a_face,
    odds,
)
from insurgency.rules.ruleset import MAX_CELLS
from operations.events.refusals import explain
from operations.models.orders import Draft
from tribes import describe
from tribes.figures import signed
from tribes.names import Names, local


@dataclass(frozen=True)
class Risk:
    """One roll of danger dice, and the cells that hang on it."""

    cells: str
    dice: int
    distance: str
    chance: Fraction


@dataclass(frozen=True)
class Chances:
    # Each term of the pool as it reads in the sum: ("+2", "joint operation").
    terms: list[tuple[str, str]]
    dice: int
    success: Fraction
    risks: list[Risk]


@dataclass(kw_only=True)
class Card:
    title: str
    habitat: Habitat | None
    note: str = ""
    # None for an order that is sealed, or not saved yet.
    draft: Draft | None = None
    # Why the rules do not allow the order.
    illegal: str = ""
    effects: list[str] = field(default_factory=list)
    # Why the advisor suggests the order.
    reason: str = ""


@dataclass(kw_only=True)
class OrderCard(Card):
    order: Order
    cells: str
    chances: Chances | None = None
    warnings: list[str] = field(default_factory=list)


@dataclass(kw_only=True)
class WatcherCard(Card):
    order: WatcherOrder
    cost: str = ""
    visibility: str = ""


class CardMaker:
    """Makes the cards of one Resistance plan, keeping count of the room that its recruits take up."""

    def __init__(self, names: Names, position: Position) -> None:
        self.names, self.rules, self.position = names, names.rules, position
        self._cells = cell_counts(self.rules, position)
        self._recruits: Counter[str] = Counter()

    def card(
        self, order: Order, refusal: Refusal | None, note: str = "", draft: Draft | None = None
    ) -> OrderCard:
        names = self.names
        card = OrderCard(
            title=names.operation(order.type),
            habitat=names.habitats.get(order.habitat),
            note=note,
            draft=draft,
            order=order,
            cells=names.cell_list(order.cells),
        )
        if refusal:
            card.illegal = explain(refusal, names)
            return card
        operation = self.rules.repertoire[order.type]
        card.effects = describe.operation_effects(operation, self.rules)
        card.chances = self._chances(order)
        if not card.chances.dice and order.is_mission:
            card.warnings.append(_("Should the GM roll this mission, its pool of 0 or less fails."))
        elif not card.chances.dice:
            card.warnings.append(_("A pool of 0 or less fails without a roll. Danger is still rolled."))
        if operation.recruits and (warning := self._lack_of_room(order.habitat)):
            card.warnings.append(warning)
        self.count(order)
        return card

    def count(self, legal: Order) -> None:
        if self.rules.repertoire[legal.type].recruits:
            self._recruits[legal.habitat] += 1

    def _chances(self, order: Order) -> Chances:
        exact = odds(self.rules, self.position, order)
        risks = [
            Risk(
                self.names.cell_list(danger.cells),
                danger.dice,
                signed(danger.distance) if danger.distance else "",
                chance_of_a_face(danger.dice),
            )
            for danger in exact.dangers
        ]
        return Chances(self._terms(order, exact.pool), exact.pool.dice, exact.success, risks)

    def _terms(self, order: Order, pool: Pool) -> list[tuple[str, str]]:
        band = self.rules.band(self.position.tribes[order.habitat].insurgency)
        extras = (
            (pool.band, local(band.name)),
            (pool.joint, _("joint operation")),
            (pool.scouting, _("scouted")),
            (pool.disinformation, _("Disinformation")),
            (pool.dice - pool.sum, _("to reach the smallest pool")),
        )
        first = (str(pool.operation), self.names.operation(order.type))
        return [first, *((signed(dice), reason) for dice, reason in extras if dice)]

    def _lack_of_room(self, habitat: str) -> str:
        if len(self.position.cells) > MAX_CELLS:
            return _("No room for a new cell: a campaign holds at most %(most)s.") % {"most": MAX_CELLS}
        room = self.rules.cell_limit(self.position.tribes[habitat].population) - self._cells[habitat]
        if room <= 0:
            return _("No room for a new cell: this tribe is at its limit, unless it loses one this round.")
        if self._recruits[habitat] >= room:
            return ngettext(
                "This tribe has room for %(count)s more cell, and other orders already recruit that many.",
                "This tribe has room for %(count)s more cells, and other orders already recruit that many.",
                room,
            ) % {"count": room}
        return ""


def watcher_card(
    names: Names,
    watchers: WatcherRules,
    order: WatcherOrder,
    refusal: Refusal | None,
    note: str = "",
    draft: Draft | None = None,
) -> WatcherCard:
    operation = next((each for each in watchers.operations if each.key == order.type), None)
    card = WatcherCard(
        title=local(operation.name) if operation else order.type,
        habitat=names.habitats.get(order.habitat),
        note=note,
        draft=draft,
        order=order,
    )
    if refusal:
        card.illegal = explain(refusal, names)
    elif operation:
        card.effects = describe.watcher_effects(operation, names.rules)
        card.cost, card.visibility = describe.squad_cost(operation.cost), describe.visibility(operation)
    return card
