"""A suggested plan for the viewer's own side, from their `Scene`, which holds only what they may know."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from random import Random

from insurgency.rules import Order, Ruleset, Squads, WatcherOrder, squads_left
from insurgency.strategy.advisor import Advisor
from insurgency.strategy.measure import Aim, Appetite
from insurgency.strategy.watcher_advisor import WatcherAdvisor, WatcherAim
from operations.reading.cards import Card, CardMaker, OrderCard, WatcherCard, watcher_card
from operations.reading.plans import open_resistance_plan, open_watcher_plan, watcher_arrows, watcher_side
from operations.state.scene import Scene
from tribes.valley import Arrow

from .reasons import reason_for, watcher_reason


@dataclass(frozen=True)
class Suggestion:
    kept: Sequence[OrderCard | WatcherCard]
    advised: Sequence[OrderCard | WatcherCard]
    # The saved orders that would go.
    replaced: Sequence[Card]
    # Whether the plan is the suggestion already.
    planned: bool
    arrows: list[Arrow] = field(default_factory=list)
    idle: list[str] = field(default_factory=list)
    squads_left: Squads | None = None

    @property
    def orders(self) -> list[Order | WatcherOrder]:
        return [card.order for card in self.advised]

    @property
    def whole_plan(self) -> list[Order | WatcherOrder]:
        return [card.order for card in self.kept if not card.illegal] + self.orders

    @property
    def fingerprint(self) -> str:
        """Goes into the form, so that nobody takes a suggestion other than the one that they read."""
        going = [(card.draft.number, card.draft.version) for card in self.replaced if card.draft]
        return sha256(repr((self.orders, going)).encode()).hexdigest()[:16]


def suggest(scene: Scene, aim: Aim, appetite: Appetite) -> Suggestion:
    names, position, cards = scene.names, scene.position, open_resistance_plan(scene).cards
    kept = [card for card in cards if card.draft and card.draft.pinned and not card.illegal]
    pinned = [card.order for card in kept]
    advisor, maker = Advisor(scene.rules, aim, appetite), CardMaker(names, position)
    for order in pinned:
        maker.count(order)
    advised = []
    for merit in advisor.advise(position, pinned):
        advised.append(maker.card(merit.order, None))
        advised[-1].reason = reason_for(merit, advisor.measure.worths, names, position)
    plan = pinned + [card.order for card in advised]
    busy = {cell for order in plan for cell in order.cells}
    return Suggestion(
        kept,
        advised,
        [card for card in cards if card.illegal or card.order not in plan],
        {card.order for card in cards} == set(plan),
        idle=[names.cell(cell) for cell in position.cells if cell not in busy],
    )


def suggest_for_watchers(scene: Scene, aim: WatcherAim, variant: int) -> Suggestion:
    """Variant 0 is the best by the advisor's measure. Later ones stray from it, to be harder to foresee."""
    side, sheet = watcher_side(scene), open_watcher_plan(scene)
    kept = [
        card
        for card in sheet.cards
        if card.order.habitat in sheet.fixed or (card.draft and card.draft.pinned and not card.illegal)
    ]
    pinned = [card for card in kept if not card.illegal]
    advisor = WatcherAdvisor(Ruleset(scene.rules, side.rules), aim)
    merits = advisor.advise(
        scene.position,
        side.capacity,
        [card.order for card in pinned],
        Random(f"{scene.number}/{variant}") if variant else None,
        closed=sheet.fixed,
    )
    advised = []
    for merit in merits:
        advised.append(watcher_card(scene.names, side.rules, merit.order, None))
        advised[-1].reason = watcher_reason(merit, advisor.worths, scene.position)
    plan = [card.order for card in (*pinned, *advised)]
    return Suggestion(
        kept,
        advised,
        [card for card in sheet.cards if card not in kept and card.order not in plan],
        {card.order for card in sheet.cards} == set(plan),
        watcher_arrows([*pinned, *advised]),
        squads_left=squads_left(side.rules, side.capacity, plan),
    )
