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
from tribes.templatetags.look import signed
from tribes.valley import Arrow
from tribes.viewers import Audience

from ..log.selectors import every
from ..models import Operation, Phase
from ..phases.arrows import order_arrows
from ..phases.happenings import OrderDropped, PlansSealed, WatchersSealed
from ..reveals.fixing import fixed_habitats
from ..scene import Scene, WatcherSide
from ..tabletop.lock import locked_habitats
from .cards import Dealer, OrderCard, WatcherCard, watcher_card
from .selectors import own_operations, own_watcher_operations


@dataclass(frozen=True)
class IdleCell:
    key: str
    name: str
    home: Habitat | None


@dataclass(frozen=True)
class ResistanceSheet:
    cards: list[OrderCard]
    arrows: list[Arrow]
    idle: list[IdleCell] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)

    @property
    def legal(self) -> list[Order]:
        return [card.order for card in self.cards if not card.illegal]


@dataclass(frozen=True)
class WatcherSheet:
    cards: list[WatcherCard]
    arrows: list[Arrow]
    left: Squads | None = None
    # The habitats whose plan the players have been shown.
    fixed: frozenset[str] = frozenset()


def is_open(scene: Scene) -> bool:
    return scene.phase == Phase.PLANNING and not scene.campaign.ended


def watcher_side(scene: Scene) -> WatcherSide:
    if not scene.viewer.is_gm or scene.watchers is None:
        raise PermissionDenied
    return scene.watchers


def resistance_sheet(scene: Scene, drafts: list[Operation] | None = None) -> ResistanceSheet:
    names, position = scene.names, scene.position
    drafts = own_operations(scene) if drafts is None else drafts
    orders = [draft.order for draft in drafts]
    dealer = Dealer(names, position)
    cards = [
        dealer.card(order, refusal, draft.note, draft)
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
    return ResistanceSheet(cards, order_arrows(legal, position, names), idle, _reminders(scene, legal, busy))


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


def watcher_sheet(scene: Scene) -> WatcherSheet:
    side = watcher_side(scene)
    drafts = own_watcher_operations(scene)
    fixed = fixed_habitats(scene)
    review = review_watcher_plan(
        scene.rules,
        side.rules,
        scene.position,
        side.capacity,
        [d.order for d in drafts],
        fixed | locked_habitats(scene),
    )
    cards = [
        watcher_card(scene.names, side.rules, draft.order, refusal, draft.note, draft)
        for draft, refusal in zip(drafts, review, strict=True)
    ]
    legal = [card for card in cards if not card.illegal]
    left = squads_left(side.rules, side.capacity, [card.order for card in legal])
    return WatcherSheet(cards, watcher_arrows(legal), left, fixed)


def sealed_sheet(scene: Scene) -> ResistanceSheet | WatcherSheet | None:
    """The viewer's own side's plan, once the round has sealed it."""
    if scene.phase in (Phase.INSURGENCY, Phase.PLANNING):
        return None
    if scene.viewer.is_gm:
        if (watch := scene.this_round(WatchersSealed)) is None:
            return None
        rules = watcher_side(scene).rules
        deployed = [
            watcher_card(scene.names, rules, o, None, watch.notes.get(o.habitat, "")) for o in watch.orders
        ]
        return WatcherSheet(deployed, watcher_arrows(deployed))
    if (sealed := scene.this_round(PlansSealed)) is None:
        return None
    dealer = Dealer(scene.names, sealed.position)
    cards = [dealer.card(order, None, sealed.notes.get(order.id, "")) for order in sealed.orders]
    return ResistanceSheet(cards, order_arrows(sealed.orders, sealed.position, scene.names))


def dropped_orders(scene: Scene) -> list[str]:
    """What the seal took out of the viewer's own side's plan, and why."""
    audience = Audience.GM if scene.viewer.is_gm else OrderDropped.audience
    events = scene.events().filter(round=scene.number, audience=audience)
    return [dropped.words(scene.names) for dropped in every(events, OrderDropped)]


def watcher_arrows(cards: list[WatcherCard]) -> list[Arrow]:
    return [Arrow(None, card.order.habitat, card.title, side="watchers") for card in cards]
