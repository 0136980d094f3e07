"""How the demo's two sides plan."""

from random import Random

from insurgency.rules import (
    Order,
    Position,
    Rules,
    WatcherOrder,
    WatcherRules,
    odds,
    review_plan,
    review_watcher_plan,
    targets,
)

from ..models.orders import make_order

TRIES = 6


def resistance_plan(rules: Rules, position: Position, random: Random) -> list[Order]:
    """For each cell, the likeliest and safest of a few orders picked at random."""
    plan: list[Order] = []
    habitats, types = targets(rules, position), list(rules.repertoire)
    for cell in sorted(position.cells) if habitats else ():
        picks = [make_order(random.choice(types), random.choice(habitats), [cell]) for _ in range(TRIES)]
        legal = [order for order in picks if not any(review_plan(rules, position, [*plan, order]))]
        if legal:
            plan.append(
                max(
                    legal,
                    key=lambda order: (o := odds(rules, position, order)).success - sum(o.loss.values()),
                )
            )
    return plan


def watcher_plan(
    rules: Rules, watchers: WatcherRules, position: Position, capacity: int, random: Random
) -> list[WatcherOrder]:
    plan: list[WatcherOrder] = []
    habitats = targets(rules, position)
    for _ in range(TRIES // 2 if habitats else 0):
        order = WatcherOrder(random.choice(list(watchers.repertoire)), random.choice(habitats))
        if not any(review_watcher_plan(rules, watchers, position, capacity, [*plan, order])):
            plan.append(order)
    return plan
