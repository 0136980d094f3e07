"""The automatic players. `chance` mixes their choices, so that the other side cannot foresee them."""

from collections.abc import Collection, Sequence
from random import Random

from insurgency.rules import Order, Position, Rules, Ruleset, WatcherOrder
from insurgency.strategy.advisor import Advisor
from insurgency.strategy.past import Past
from insurgency.strategy.watcher_advisor import WatcherAdvisor

# With more cells and no given orders, the full search would keep the worker from other phases.
_MOST_CELLS_SEARCHED = 12


def resistance_plan(
    rules: Rules, position: Position, past: Past, chance: Random, given: Sequence[Order] = ()
) -> list[Order]:
    """Plan for the cells that the `given` orders leave idle. Those orders must be legal."""
    decision = Advisor(rules).facing(position, past, chance)
    quick = not given and len(position.cells) > _MOST_CELLS_SEARCHED
    return decision.quick_plan() if quick else decision.plan(given)


def watcher_plan(
    ruleset: Ruleset,
    position: Position,
    capacity: int,
    past: Past,
    chance: Random,
    given: Sequence[WatcherOrder] = (),
    closed: Collection[str] = (),
) -> list[WatcherOrder]:
    """Plan for the squads that the `given` orders leave idle. Those orders must be legal."""
    merits = WatcherAdvisor(ruleset).advise(position, capacity, past, chance, given, closed)
    return [merit.order for merit in merits]
