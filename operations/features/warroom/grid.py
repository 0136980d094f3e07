"""Every operation in every habitat for one cell, beside the rest of the plan."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import prod

from django.utils.translation import gettext as _

from insurgency.rules import Habitat, Order, chance_of_a_face, odds, review_plan, targets
from operations.models import Operation
from operations.models.orders import make_order
from operations.state.scene import Scene
from tribes import describe
from tribes.figures import percent, signed
from tribes.names import local


@dataclass(frozen=True)
class Square:
    # `operation/habitat`, as the form sends it back.
    pick: str
    habitat: str
    success: str
    # That a cell of the order is lost; blank where none can be.
    risk: str
    # Percent of the strongest tint.
    tint: int
    chosen: bool


@dataclass(frozen=True)
class Row:
    name: str
    effects: str
    squares: list[Square]
    barred: str


@dataclass(frozen=True)
class Column:
    habitat: Habitat
    band: str
    home: bool
    scouted: bool


@dataclass(frozen=True)
class CellChip:
    key: str
    name: str
    home: Habitat | None
    busy: bool


class Grid:
    """A cell that has an order brings that order's other cells, bonuses and note along."""

    def __init__(self, scene: Scene, cell: str | None) -> None:
        self.scene, self.rules, self.position = scene, scene.rules, scene.position
        self._drafts = scene.drafts
        self._busy = {each for draft in self._drafts for each in draft.cells}
        living = self.position.cells
        idle = (key for key in living if key not in self._busy)
        self.cell = cell if cell in living else next(idle, next(iter(living)))
        self.draft: Operation | None = next((d for d in self._drafts if self.cell in d.cells), None)
        self.crew = [key for key in self.draft.cells if key in living] if self.draft else [self.cell]
        self._habitats = targets(self.rules, self.position)

    @cached_property
    def _others(self) -> list[Order]:
        orders = [draft.order for draft in self._drafts if draft is not self.draft]
        review = review_plan(self.rules, self.position, orders)
        return [order for order, refusal in zip(orders, review, strict=True) if not refusal]

    @cached_property
    def _unclaimed(self) -> set[str]:
        """Where a Reconnaissance bonus that helps only one operation is still to be had."""
        claimed = {order.habitat for order in self._others if order.scouting}
        return set(self.position.scouted) - claimed if self.rules.scouting_helps_one else set()

    def order(self, operation: str, habitat: str) -> Order:
        disinformation = bool(self.draft and self.draft.disinformation and self.position.disinformation)
        return make_order(operation, habitat, self.crew, disinformation, habitat in self._unclaimed)

    def chips(self) -> list[CellChip]:
        names = self.scene.names
        return [
            CellChip(key, names.cell(key), names.habitats.get(home or ""), key in self._busy)
            for key, home in self.position.cells.items()
        ]

    def columns(self) -> list[Column]:
        homes = {self.position.cells[cell] for cell in self.crew}
        helped = self._unclaimed if self.rules.scouting_helps_one else self.position.scouted
        bands = {key: self.rules.band(self.position.tribes[key].insurgency) for key in self._habitats}
        return [
            Column(
                self.rules.valley[key], f"{local(band.name)} {signed(band.dice)}", key in homes, key in helped
            )
            for key, band in bands.items()
        ]

    def rows(self) -> list[Row]:
        planned = {order.type for order in self._others}
        return [
            Row(
                local(operation.name),
                " · ".join(describe.operation_effects(operation, self.rules)),
                [self._square(self.order(key, habitat)) for habitat in self._habitats],
                _("Already in the plan") if operation.once_a_round and key in planned else "",
            )
            for key, operation in self.rules.repertoire.items()
        ]

    def _square(self, order: Order) -> Square:
        chances = odds(self.rules, self.position, order)
        survival = prod((1 - chance_of_a_face(danger.dice) for danger in chances.dangers), start=Fraction(1))
        return Square(
            f"{order.type}/{order.habitat}",
            self.scene.names.tribe(order.habitat),
            percent(chances.success),
            percent(1 - survival) if survival < 1 else "",
            round(chances.success**2 * 100),
            bool(self.draft and (self.draft.type, self.draft.habitat) == (order.type, order.habitat)),
        )
