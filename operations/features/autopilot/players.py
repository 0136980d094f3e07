"""The automatic players. Each changes its aim every round, so that the other side cannot foresee it."""

from collections.abc import Sequence
from random import Random

from insurgency.rules import Order, Position, Rules, Ruleset, WatcherOrder
from insurgency.strategy.advisor import Advisor
from insurgency.strategy.measure import Aim
from insurgency.strategy.watcher_advisor import WatcherAdvisor, WatcherAim
from operations.models.orders import make_order

_AIMS: tuple[Aim, ...] = ("balanced", "balanced", "grow", "stir", "hurt")
_WATCHER_AIMS: tuple[WatcherAim, ...] = ("balanced", "balanced", "hunt", "pacify", "hold")
# With more cells, and no order to plan around, the full search would keep the worker from other phases.
_MOST_CELLS_SEARCHED = 12
# The advisor looks one round ahead. With fewer cells than this, any aim but growth can end the revolt.
_SAFE_CELLS = 4


def resistance_plan(
    rules: Rules, position: Position, whim: Random, given: Sequence[Order] = ()
) -> list[Order]:
    """Orders for the cells that the legal `given` ones leave idle."""
    advisor = Advisor(rules, whim.choice(_AIMS) if len(position.cells) >= _SAFE_CELLS else "grow")
    quick = not given and len(position.cells) > _MOST_CELLS_SEARCHED
    plan = advisor.quick_plan(position) if quick else advisor.plan(position, given)
    return [make_order(o.type, o.habitat, o.cells, o.disinformation, o.scouting) for o in plan]


def watcher_plan(
    ruleset: Ruleset, position: Position, capacity: int, whim: Random, given: Sequence[WatcherOrder] = ()
) -> list[WatcherOrder]:
    """Orders for the squads that the legal `given` ones leave idle."""
    advisor = WatcherAdvisor(ruleset, whim.choice(_WATCHER_AIMS))
    plan = [merit.order for merit in advisor.advise(position, capacity, given, whim)]
    # One round's aim is no reason to give up the valley for good: one checkpoint at a time, and only in need.
    retreats = [order for order in plan if ruleset.watchers.repertoire[order.type].abandons_checkpoint]
    allowed = retreats[: 2 * capacity < ruleset.watchers.full_capacity]
    return [order for order in plan if order not in retreats or order in allowed]
