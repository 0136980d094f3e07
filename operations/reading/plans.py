"""A side's whole plan as its page shows it, open or sealed."""

from dataclasses import dataclass, field

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from insurgency.rules import (
    PLAYERS_CELL,
    Habitat,
    Order,
    Squads,
    review_plan,
    review_watcher_plan,
    squads_left,
    targets,
)
from operations.events.log import every
from operations.events.phases import OrderDropped, PlansSealed, WatchersSealed
from operations.models import Operation
from operations.state.scene import Scene, WatcherSide
from tribes.figures import signed
from tribes.valley import Arrow
from tribes.viewers import Audience

from .arrows import order_arrows
from .cards import CardMaker, OrderCard, WatcherCard, watcher_card


@dataclass(frozen=True)
class IdleCell:
    key: str
    name: str
    home: Habitat | None


@dataclass(frozen=True)
class ResistancePlan:
    cards: list[OrderCard]
    arrows: list[Arrow]
    idle: list[IdleCell] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)

    @property
    def legal(self) -> list[Order]:
        return [card.order for card in self.cards if not card.illegal]


@dataclass(frozen=True)
class WatcherPlan:
    cards: list[WatcherCard]
    arrows: list[Arrow]
    left: Squads | None = None
    # The habitats whose plan the players have been shown.
    fixed: frozenset[str] = frozenset()


def watcher_side(scene: Scene) -> WatcherSide:
    if not scene.viewer.is_gm or scene.watchers is None:
        raise PermissionDenied
    return scene.watchers


def open_resistance_plan(scene: Scene, drafts: list[Operation] | None = None) -> ResistancePlan:
    names, position = scene.names, scene.position
    drafts = scene.drafts if drafts is None else drafts
    orders = [draft.order for draft in drafts]
    maker = CardMaker(names, position)
    cards = [
        maker.card(order, refusal, draft.note, draft)
        for draft, order, refusal in zip(
            drafts, orders, review_plan(scene.rules, position, orders), strict=True
        )
    ]
    legal = [card.order for card in cards if not card.illegal]
    busy = {cell for order in legal for cell in order.cells}
    idle = [
        IdleCell(key, names.cell(key), names.habitats.get(home or ""))
        for key, home in position.cells.items()
        if key not in busy
    ]
    return ResistancePlan(cards, order_arrows(legal, position, names), idle, _reminders(scene, legal, busy))


def _reminders(scene: Scene, legal: list[Order], busy: set[str]) -> list[str]:
    """What the plan leaves unused."""
    rules, position = scene.rules, scene.position
    reminders = []
    if position.disinformation and not any(order.disinformation for order in legal):
        reminders.append(
            _("The Disinformation bonus (%(dice)s) is unspent. Give it to an operation, or it lapses.")
            % {"dice": signed(rules.disinformation_dice)}
        )
    helped = {order.habitat for order in legal if order.scouting or not rules.scouting_helps_one}
    unused = [key for key in targets(rules, position) if key in position.scouted and key not in helped]
    if unused:
        reminders.append(
            _("The Reconnaissance bonus (%(dice)s) is unspent, and lapses after this round: %(tribes)s.")
            % {"dice": signed(rules.scouting_dice), "tribes": ", ".join(map(scene.names.tribe, unused))}
        )
    if legal and PLAYERS_CELL not in busy:
        reminders.append(_("Your own cell has no order, so no mission will be played at the table."))
    return reminders


def open_watcher_plan(scene: Scene) -> WatcherPlan:
    side = watcher_side(scene)
    drafts = scene.watcher_drafts
    fixed = scene.revealed_habitats
    review = review_watcher_plan(
        scene.rules,
        side.rules,
        scene.position,
        side.capacity,
        [d.order for d in drafts],
        scene.committed_habitats,
    )
    cards = [
        watcher_card(scene.names, side.rules, draft.order, refusal, draft.note, draft)
        for draft, refusal in zip(drafts, review, strict=True)
    ]
    legal = [card for card in cards if not card.illegal]
    left = squads_left(side.rules, side.capacity, [card.order for card in legal])
    return WatcherPlan(cards, watcher_arrows(legal), left, fixed)


def sealed_side_plan(scene: Scene) -> ResistancePlan | WatcherPlan | None:
    """The viewer's own side's plan, once the round has sealed it."""
    if not scene.phase.is_sealed:
        return None
    if scene.viewer.is_gm:
        if (watch := scene.this_round(WatchersSealed)) is None:
            return None
        rules = watcher_side(scene).rules
        deployed = [
            watcher_card(scene.names, rules, o, None, watch.notes.get(o.habitat, "")) for o in watch.orders
        ]
        return WatcherPlan(deployed, watcher_arrows(deployed))
    if (sealed := scene.this_round(PlansSealed)) is None:
        return None
    maker = CardMaker(scene.names, sealed.position)
    cards = [maker.card(order, None, sealed.notes.get(order.id, "")) for order in sealed.orders]
    return ResistancePlan(cards, order_arrows(sealed.orders, sealed.position, scene.names))


def dropped_orders(scene: Scene) -> list[str]:
    """What the seal took out of the viewer's own side's plan, and why."""
    audience = Audience.GM if scene.viewer.is_gm else OrderDropped.audience
    events = scene.events().filter(round=scene.number, audience=audience)
    return [dropped.words(scene.names) for dropped in every(events, OrderDropped)]


def watcher_arrows(cards: list[WatcherCard]) -> list[Arrow]:
    return [Arrow(None, card.order.habitat, card.title, side="watchers") for card in cards]
