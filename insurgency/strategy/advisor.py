"""Plans for the Resistance, from what the players know and nothing else."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise
from random import Random

from insurgency.rules import Order, Position, Rules, odds

from .aims import Aim, Appetite, focus_for, pursued, worths_for
from .measure import GAINS, Focus, Ledger, Merit
from .moves import Crew, Draft, Move, Moves, claims_of
from .past import NO_PAST, Past

Cells = tuple[str, ...]

# Up to this many free cells, the search leaves out no plan that could be better.
MOST_CELLS_SEARCHED = 4
# With more cells, the plan is improved a few orders at a time, for at most this many tries.
MOST_REVISIONS = 60
_EPSILON = 1e-9


class Advisor:
    def __init__(self, rules: Rules, aim: Aim = "balanced", appetite: Appetite = "steady") -> None:
        self.rules, self.aim, self.appetite = rules, aim, appetite
        self._moves = cache(lambda worths: Moves(rules, worths))

    def facing(self, position: Position, past: Past = NO_PAST, chance: Random | None = None) -> "Decision":
        """Begins a round's planning. `chance` varies the plan, so that the Watchers cannot foresee it."""
        aim = pursued(self.rules, self.aim, position, past)
        moves = self._moves(worths_for(self.rules, aim, self.appetite, past))
        return Decision(aim, moves, position, focus_for(self.rules, aim, position, past, chance))


class Decision:
    """One round's planning. `given` orders are legal, and the advisor plans for the cells that they leave."""

    def __init__(self, aim: Aim, moves: Moves, position: Position, focus: Focus) -> None:
        self.aim, self.moves, self.position, self.focus = aim, moves, position, focus
        self.rules, self.worths, self._scenery = moves.rules, moves.worths, moves.scenery(position)
        self._by_crew: dict[Crew, list[Move]] = {}

    def moves_for(self, cells: Cells) -> list[Move]:
        crew = tuple([self.position.cells[cell] for cell in cells])
        if crew not in self._by_crew:
            self._by_crew[crew] = self.moves.everywhere(self.position, self._scenery, cells)
        return self._by_crew[crew]

    def ledger(self, given: Sequence[Order] = ()) -> Ledger:
        ledger = Ledger(self.rules, self.position, self.worths, self.focus)
        for order in given:
            self.book(ledger, order)
        return ledger

    def weigh(self, ledger: Ledger, order: Order) -> Merit:
        """Returns what the order would add to those that the ledger has booked."""
        chances, yields = odds(self.rules, self.position, order), self.moves.yields[order.type]
        success, lost = float(chances.success), float(sum(chances.loss.values()))
        amounts = dict(zip(GAINS, ledger.amounts(yields, order.habitat, success), strict=True))
        gains = {
            gain: amounts[gain] * rate for gain, rate in zip(GAINS, ledger.rates[order.habitat], strict=True)
        }
        return Merit(
            order, success, amounts, gains, lost, lost * self.worths.lost_cell, success * yields.harm
        )

    def book(self, ledger: Ledger, order: Order) -> Merit:
        merit = self.weigh(ledger, order)
        ledger.book(self.moves.yields[order.type], order.habitat, merit.chance)
        return merit

    def merits(self, orders: Sequence[Order], given: Sequence[Order] = ()) -> list[Merit]:
        ledger = self.ledger(given)
        return [self.book(ledger, order) for order in orders]

    def points(self, orders: Sequence[Order]) -> float:
        return sum(merit.points for merit in self.merits(orders))

    def advise(self, given: Sequence[Order] = ()) -> list[Merit]:
        return self.merits(self.plan(given), given)

    def plan(self, given: Sequence[Order] = (), idle: Collection[str] = ()) -> list[Order]:
        """Plans for every cell that has no given order and is not meant to stay `idle`."""
        search = _Search(self, given, idle)
        draft = search.greedy()
        if len(search.free) <= MOST_CELLS_SEARCHED:
            return search.best(search.start, search.free, draft).orders()
        return search.revised(draft).orders()

    def quick_plan(self) -> list[Order]:
        """Plans fast enough for forecasts: each cell in turn takes the best order that is left."""
        return _Search(self, ()).greedy().orders()


class _Search:
    def __init__(self, decision: Decision, given: Sequence[Order], idle: Collection[str] = ()) -> None:
        self.moves, self._poor_chance = decision.moves_for, decision.moves.poor_chance
        position, claims = decision.position, (claims_of(decision.rules, order) for order in given)
        self.start = Draft(decision.ledger(given), frozenset().union(*claims))
        busy = {cell for order in given for cell in order.cells}.union(idle)
        # The players' cell risks nothing, so it picks first.
        self.free: Cells = tuple(
            sorted(position.cells.keys() - busy, key=lambda c: (bool(position.cells[c]), c))
        )

    def greedy(self) -> Draft:
        draft, left = self.start.copy(), self.free
        while left:
            crew = left[:1]
            gain, move = draft.best(self.moves(crew))
            if left[1:] and (move is None or move.chance < self._poor_chance):
                together, joint = draft.best(self.moves(left[:2]), to_beat=2 * gain)
                if joint:
                    crew, gain, move = left[:2], together, joint
            if move:
                draft.add(crew, move, gain)
            left = left[len(crew) :]
        return draft

    def best(self, base: Draft, cells: Cells, best: Draft) -> Draft:
        """Finds the best way to add these cells to `base` by branch and bound, or returns `best` if none
        beats it.

        Adding orders never raises the gain of another, so its gain on `base` is an upper bound.
        """

        @cache
        def ranked(crew: Cells) -> list[tuple[float, Move]]:
            gains = [(gain, move) for move in self.moves(crew) if (gain := base.gain(move)) > 0]
            return sorted(gains, key=lambda pair: -pair[0])

        @cache
        def ceiling(left: Cells) -> float:
            splits = _splits(left)
            return max(
                (ceiling(rest) + (ranked(crew)[0][0] if ranked(crew) else 0) for crew, rest in splits),
                default=0,
            )

        def extend(draft: Draft, left: Cells) -> None:
            nonlocal best
            if draft.points > best.points + _EPSILON:
                best = draft
            for crew, rest in _splits(left):
                for bound, move in ranked(crew):
                    if draft.points + bound + ceiling(rest) <= best.points + _EPSILON:
                        break
                    if (gain := draft.gain(move)) > 0:
                        longer = draft.copy()
                        longer.add(crew, move, gain)
                        extend(longer, rest)
            if left and draft.points + ceiling(left[1:]) > best.points + _EPSILON:
                extend(draft, left[1:])

        extend(base, cells)
        return best

    def revised(self, draft: Draft) -> Draft:
        """Plan pairs of cells afresh, which finds joint operations and better uses for bonuses."""
        # Cells next to each other in `free` tend to share a home, and so a task.
        pairs = [*pairwise(self.free[1:]), *((self.free[0], other) for other in self.free[1:])]
        for pair in pairs[:MOST_REVISIONS]:
            base, freed = self.start.copy(), set(pair)
            for cells, move in draft.moves:
                if freed.isdisjoint(cells):
                    base.add(cells, move, base.gain(move))
                else:
                    freed.update(cells)
            if len(freed) <= MOST_CELLS_SEARCHED:
                draft = self.best(base, tuple(cell for cell in self.free if cell in freed), draft)
        return draft


def _splits(cells: Cells) -> Iterator[tuple[Cells, Cells]]:
    """Yields each crew that includes the first cell, together with the cells that are left over."""
    for size in range(len(cells)):
        for others in combinations(cells[1:], size):
            yield (cells[0], *others), tuple(cell for cell in cells[1:] if cell not in others)
