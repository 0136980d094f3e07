"""The players' editor, with the chance that each choice would give."""

from functools import cached_property

from django.utils.translation import gettext as _
from msgspec.structs import replace

from insurgency.rules import (
    PLAYERS_CELL,
    Habitat,
    Order,
    chance_of_a_face,
    review_plan,
    targets,
)
from insurgency.rules.pools import success_pool
from operations.models import Operation
from operations.models.orders import make_order
from operations.play import planning as services
from operations.reading.cards import CardMaker, OrderCard
from tribes import describe
from tribes.figures import percent, signed
from tribes.names import local

from .editor import Choice, Editor
from .forms import OrderForm

# With more cells than this, they are folded away by home.
FEW_CELLS = 24


class ResistanceEditor(Editor):
    form_class = OrderForm
    template = "planning/order_editor.html"
    add_route, edit_route = "add-order", "edit-order"

    @cached_property
    def drafts(self) -> list[Operation]:
        return self.scene.drafts

    @cached_property
    def _others(self) -> list[Order]:
        """The rest of the plan, less what will be dropped."""
        orders = [draft.order for draft in self.drafts if draft.number != self.number]
        review = review_plan(self.scene.rules, self.scene.position, orders)
        return [order for order, refusal in zip(orders, review, strict=True) if not refusal]

    @cached_property
    def order(self) -> Order:
        return make_order(
            self.chosen("type"),
            self.chosen("habitat"),
            list(set(self.chosen("cells"))),
            self.chosen("disinformation"),
            self.chosen("scouting") and self.scene.rules.scouting_helps_one,
        )

    @property
    def whole_plan(self) -> list[Order]:
        """As it would stand with this order saved."""
        return [*self._others, self.order]

    def save(self) -> None:
        seat, chosen = self.scene.viewer.own_seat, self.chosen
        services.save_order(seat, chosen("round"), self.order, chosen("note"), self.number, chosen("version"))

    def card_for(self, order: Order, note: str = "") -> OrderCard:
        maker = CardMaker(self.scene.names, self.scene.position)
        for other in self._others:
            maker.count(other)
        *_rest, refusal = review_plan(self.scene.rules, self.scene.position, [*self._others, order])
        return maker.card(order, refusal, note)

    @cached_property
    def _targets(self) -> list[str]:
        return targets(self.scene.rules, self.scene.position)

    def _chance(self, **change: str) -> str:
        """Before a cell is chosen, it is reckoned for one."""
        order = replace(self.order, cells=self.order.cells or (PLAYERS_CELL,), **change)
        rules = self.scene.rules
        if order.type not in rules.repertoire or order.habitat not in self._targets:
            return ""
        return percent(chance_of_a_face(success_pool(rules, self.scene.position, order).dice))

    def operations(self) -> list[Choice]:
        rules, planned = self.scene.rules, {order.type for order in self._others}
        return [
            Choice(
                key,
                local(operation.name),
                key == self.order.type,
                [
                    describe.operation_dice(operation),
                    " · ".join(describe.operation_effects(operation, rules)),
                ],
                description=local(operation.description),
                barred=_("Already in the plan") if operation.once_a_round and key in planned else "",
                chance=self._chance(type=key),
            )
            for key, operation in rules.repertoire.items()
        ]

    def habitats(self) -> list[Choice]:
        rules, position = self.scene.rules, self.scene.position
        choices = []
        for key in self._targets:
            band = rules.band(position.tribes[key].insurgency)
            lines = [f"{local(band.name)} {signed(band.dice)}"]
            if key in position.scouted:
                lines.append(_("Scouted %(dice)s") % {"dice": signed(rules.scouting_dice)})
            choices.append(self._habitat(key, lines, chance=self._chance(habitat=key)))
        return choices

    def cell_groups(self) -> list[tuple[Habitat | None, list[Choice], bool]]:
        """The cells, under the home that they are folded away by, if any, and whether one is chosen."""
        names, homes, chosen = self.scene.names, self.scene.position.cells, set(self.order.cells)
        busy = {cell: names.operation(order.type) for order in self._others for cell in order.cells}
        groups: dict[Habitat | None, list[Choice]] = {}
        for key, cell in names.cells.items():
            if key in homes or key in chosen:
                home = names.habitats.get(cell.home or "")
                barred = busy.get(key, "") if key in homes else _("Lost")
                lines = [names.tribe(home.key) if home else _("Played at the table")]
                choice = Choice(key, names.cell(key), key in chosen, lines, home, barred=barred)
                groups.setdefault(home if len(homes) > FEW_CELLS else None, []).append(choice)
        return [(home, cells, any(cell.chosen for cell in cells)) for home, cells in groups.items()]

    def bonuses(self) -> list[Choice]:
        """Each choice's key is the name of its field."""
        rules, position, order = self.scene.rules, self.scene.position, self.order
        choices = []
        if position.disinformation or order.disinformation:
            label = _("Use the Disinformation bonus (%(dice)s)") % {"dice": signed(rules.disinformation_dice)}
            taken = any(other.disinformation for other in self._others)
            barred = _("Another order has it") if taken else ""
            choices.append(Choice("disinformation", label, order.disinformation, barred=barred))
        if rules.scouting_helps_one and (position.scouted or order.scouting):
            label = _("Use the Reconnaissance bonus (%(dice)s)") % {"dice": signed(rules.scouting_dice)}
            lines = [_("It helps one operation in each scouted habitat.")]
            choices.append(Choice("scouting", label, order.scouting, lines))
        return choices
