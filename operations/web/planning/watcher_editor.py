"""The GM's editor, with the squads that each choice would leave."""

from functools import cached_property

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from insurgency.rules import (
    Refusal,
    Squads,
    WatcherOrder,
    cell_counts,
    review_watcher_plan,
    squads_left,
    targets,
)
from operations.models import WatcherOperation
from operations.play import planning as services
from operations.reading.cards import WatcherCard, watcher_card
from operations.reading.plans import watcher_side
from operations.state.scene import Scene
from tribes import describe
from tribes.names import local

from .editor import Choice, Editor
from .forms import DraftForm


class WatcherEditor(Editor):
    form_class = DraftForm
    for_watchers = True
    template = "planning/watcher_editor.html"
    add_route, edit_route = "add-watcher-order", "edit-watcher-order"

    def __init__(self, scene: Scene, number: int | None) -> None:
        super().__init__(scene, number)
        self.side = watcher_side(scene)
        self.fixed = scene.revealed_habitats

    @cached_property
    def drafts(self) -> list[WatcherOperation]:
        return self.scene.watcher_drafts

    def _review(self, orders: list[WatcherOrder]) -> list[Refusal | None]:
        scene, side = self.scene, self.side
        return list(
            review_watcher_plan(scene.rules, side.rules, scene.position, side.capacity, orders, self.fixed)
        )

    @cached_property
    def _others(self) -> list[WatcherOrder]:
        orders = [draft.order for draft in self.drafts if draft.number != self.number]
        return [order for order, refusal in zip(orders, self._review(orders), strict=True) if not refusal]

    @property
    def order(self) -> WatcherOrder:
        return WatcherOrder(self.chosen("type"), self.chosen("habitat"))

    def save(self) -> None:
        seat, chosen = self.scene.viewer.own_seat, self.chosen
        services.save_watcher_order(
            seat, chosen("round"), self.order, chosen("note"), self.number, chosen("version")
        )

    def card_for(self, order: WatcherOrder, note: str = "") -> WatcherCard:
        refusal = self._review([*self._others, order])[-1]
        return watcher_card(self.scene.names, self.side.rules, order, refusal, note)

    @cached_property
    def free(self) -> Squads:
        """The squads that the rest of the plan leaves for this order."""
        return squads_left(self.side.rules, self.side.capacity, self._others)

    def left(self) -> Squads:
        if self.card is None or self.card.illegal:
            return self.free
        return squads_left(self.side.rules, self.side.capacity, [*self._others, self.order])

    def operations(self) -> list[Choice]:
        free = self.free
        return [
            Choice(
                key,
                local(operation.name),
                key == self.chosen("type"),
                [
                    f"{describe.squad_cost(operation.cost)} · {describe.visibility(operation)}",
                    " · ".join(describe.watcher_effects(operation, self.scene.rules)),
                ],
                description=local(operation.description),
                barred=_("Too few squads left")
                if operation.cost.ground > free.ground or operation.cost.aerial > free.aerial
                else "",
            )
            for key, operation in self.side.rules.repertoire.items()
        ]

    def habitats(self) -> list[Choice]:
        rules, position = self.scene.rules, self.scene.position
        taken = {order.habitat: local(self.side.rules.repertoire[order.type].name) for order in self._others}
        taken |= dict.fromkeys(self.fixed, _("Revealed"))
        cells = cell_counts(rules, position)
        choices = []
        for key in targets(rules, position):
            insurgency = position.tribes[key].insurgency
            lines = [f"{local(rules.band(insurgency).name)} {insurgency}"]
            if cells[key]:
                lines.append(
                    ngettext("%(count)s cell", "%(count)s cells", cells[key]) % {"count": cells[key]}
                )
            if key in position.scouted:
                lines.append(_("Scouted"))
            if key in position.abandoned:
                lines.append(_("Checkpoint gone"))
            choices.append(self._habitat(key, lines, taken.get(key, "")))
        return choices
