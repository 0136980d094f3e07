"""Why one choice is better than another by the advisor's measure, and which choices cost a player most.

All of it works from what the Resistance knew while it planned. No die and no Watcher order comes in.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal

from insurgency.rules import Order
from insurgency.rules.ruleset import Frozen

from .advisor import Decision
from .measure import GAINS, Gain, Merit
from .moves import claims_of

# A choice can be better for more of a gain, for less risk or harm, or for its habitat: the Watchers expect
# it less there, the uprising needs that tribe, or more cells live there to use its scouting.
Ground = Gain | Literal["risk", "harm", "surprise", "needed", "residents"]
# A decision counts as costly from this many points on, which is about half of what a usual order brings.
COSTLY = 2
# Two amounts count as the same unless one is greater by this factor.
CLEARLY = 1.1


class Comparison(Frozen, frozen=True):
    """Two sets of orders for the same cells. Cells that one set leaves out lie low in it."""

    cells: tuple[str, ...]
    better: list[Merit]
    worse: list[Merit]

    @property
    def lead(self) -> float:
        return sum(merit.points for merit in self.better) - sum(merit.points for merit in self.worse)

    def amounts(self, gain: Gain) -> tuple[float, float]:
        better, worse = (sum(merit.amounts[gain] for merit in side) for side in (self.better, self.worse))
        return better, worse

    @property
    def cells_lost(self) -> tuple[float, float]:
        better, worse = (sum(merit.cells_lost for merit in side) for side in (self.better, self.worse))
        return better, worse

    def ground(self, decision: Decision) -> Ground:
        """Names what gives the better orders the greatest part of their lead."""
        signed = [(1, merit) for merit in self.better] + [(-1, merit) for merit in self.worse]
        gain = max(GAINS, key=lambda gain: sum(sign * merit.gains[gain] for sign, merit in signed))
        gained = sum(sign * merit.gains[gain] for sign, merit in signed)
        safer = -sum(sign * merit.risk for sign, merit in signed)
        gentler = -sum(sign * merit.harm for sign, merit in signed)
        if max(safer, gentler) >= gained:
            return "risk" if safer >= gentler else "harm"
        more, less = self.amounts(gain)
        if more > CLEARLY * less or gain == "recruit":
            return gain
        # The amounts are much the same, so the lead comes from what they are worth in each habitat.
        here, there = (
            max(side, key=lambda merit: merit.gains[gain]).order.habitat for side in (self.better, self.worse)
        )
        focus = decision.focus
        if gain == "insurgency" and focus.insurgency.get(here, 1) > focus.insurgency.get(there, 1):
            return "needed"
        if focus.surprise.get(here, 1) > focus.surprise.get(there, 1):
            return "surprise"
        return "residents" if gain == "scouting" and more <= less else gain


def temptations(
    decision: Decision, given: Sequence[Order], plan: Sequence[Order]
) -> Iterator[Comparison | None]:
    """For each order of the plan, yields the best rival that promises more of its main gain and still loses.

    Such a rival is what a player would be tempted by, so the ground on which it loses is worth learning.
    """
    ledger, rules = decision.ledger(given), decision.rules
    claimed = frozenset[str]().union(*(claims_of(rules, order) for order in (*given, *plan)))
    for order in plan:
        own, taken = decision.weigh(ledger, order), claimed - claims_of(rules, order)
        place = GAINS.index(own.main_gain)
        rivals = [
            (points, move)
            for move in decision.moves_for(order.cells)
            if taken.isdisjoint(move.claims)
            and (move.yields.operation.key, move.habitat) != (order.type, order.habitat)
            and ledger.amounts(move.yields, move.habitat, move.chance)[place]
            > 1.01 * own.amounts[own.main_gain]
            and (points := ledger.worth(move.yields, move.habitat, move.chance) - move.risk)
            < own.points - 0.01
        ]
        if rivals:
            _points, rival = max(rivals, key=lambda each: each[0])
            yield Comparison(order.cells, [own], [decision.weigh(ledger, rival.order(order.cells))])
        else:
            yield None
        decision.book(ledger, order)


def _replanned(decision: Decision, plan: Sequence[Order], cells: tuple[str, ...]) -> Comparison:
    """Compares what these cells did with the best that they could have done beside the rest of the plan."""
    rest = [order for order in plan if order.cells[0] not in cells]
    own = [order for order in plan if order.cells[0] in cells]
    best = decision.plan(rest, idle=decision.position.cells.keys() - cells)
    return Comparison(cells, decision.merits(best, rest), decision.merits(own, rest))


def costliest(decision: Decision, plan: Sequence[Order], other_aims: Sequence[Decision]) -> Comparison | None:
    """Finds the decision in a plan that cost most, if any was costly.

    Like orders in one habitat are one decision, and so are the cells that were left idle. A decision that is
    sound under one of the other aims is not costly, since the player may have had that aim in mind.
    """
    crews: dict[tuple[str, str] | None, list[str]] = defaultdict(list)
    tasks = {cell: (order.type, order.habitat) for order in plan for cell in order.cells}
    for cell in decision.position.cells:
        crews[tasks.get(cell)].append(cell)
    compared = [_replanned(decision, plan, tuple(cells)) for cells in crews.values()]
    for each in sorted(compared, key=lambda each: -each.lead):
        if each.lead >= COSTLY and all(
            _replanned(aim, plan, each.cells).lead >= COSTLY / 2 for aim in other_aims
        ):
            return each
    return None
