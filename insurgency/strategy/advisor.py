"""Plans for the Resistance, from what the players know and nothing else."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, pairwise

from insurgency.rules import Order, Position, Rules

from .measure import Aim, Appetite, Ledger, Measure, Merit
from .moves import Draft, Move, Moves, claims_of

Cells = tuple[str, ...]

# Up to this many free cells, the search leaves out no plan that could be better.
MOST_CELLS_SEARCHED = 4
# Beyond that, the plan is improved a few orders at a time, for at most this many tries.
MOST_REVISIONS = 60
_EPSILON = 1e-9


class Advisor:
    def __init__(self, rules: Rules, aim: Aim = "balanced", appetite: Appetite = "steady") -> None:
        self.measure = Measure(rules, aim, appetite)
        self._moves = Moves(self.measure)

    def advise(self, position: Position, given: Sequence[Order] = ()) -> list[Merit]:
        """Orders for the cells that the legal `given` orders leave free, each with its grounds."""
        orders = self.plan(position, given)
        return self.measure.merits(position, [*given, *orders])[len(given) :]

    def plan(self, position: Position, given: Sequence[Order] = ()) -> list[Order]:
        search = _Search(self._moves, position, given)
        draft = search.greedy()
        if len(search.free) <= MOST_CELLS_SEARCHED:
            return search.best(search.start, search.free, draft).orders()
        return search.revised(draft).orders()

    def quick_plan(self, position: Position) -> list[Order]:
        """Each cell in turn takes the best order that is left, alone. For forecasts."""
        return _Search(self._moves, position, ()).greedy().orders()


class _Search:
    def __init__(self, moves: Moves, position: Position, given: Sequence[Order]) -> None:
        measure = moves.measure
        self._moves, self._position, self._scenery = moves, position, moves.scenery(position)
        self._by_crew: dict[tuple[str | None, ...], list[Move]] = {}
        ledger = Ledger(measure.rules, position, measure.worths)
        measure.book(ledger, position, given)
        self.start = Draft(ledger, frozenset().union(*(claims_of(measure, order) for order in given)))
        busy = {cell for order in given for cell in order.cells}
        # The players' cell risks nothing, so it picks first.
        self.free: Cells = tuple(
            sorted(position.cells.keys() - busy, key=lambda c: (bool(position.cells[c]), c))
        )

    def moves(self, cells: Cells) -> list[Move]:
        crew = tuple([self._position.cells[cell] for cell in cells])
        if crew not in self._by_crew:
            self._by_crew[crew] = self._moves.everywhere(self._position, self._scenery, cells)
        return self._by_crew[crew]

    def greedy(self) -> Draft:
        draft = self.start.copy()
        for cell in self.free:
            gain, move = draft.best(self.moves((cell,)))
            if move:
                draft.add((cell,), move, gain)
        return draft

    def best(self, base: Draft, cells: Cells, best: Draft) -> Draft:
        """The best way to add these cells to `base`, or `best` if none beats it: branch and bound.

        No order gains from those before it, so what it adds to `base` bounds what it adds later.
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
        for pair in self._pairs():
            base, freed = self.start.copy(), set(pair)
            for cells, move in draft.moves:
                if freed.isdisjoint(cells):
                    base.add(cells, move, base.gain(move))
                else:
                    freed.update(cells)
            if len(freed) <= MOST_CELLS_SEARCHED:
                draft = self.best(base, tuple(cell for cell in self.free if cell in freed), draft)
        return draft

    def _pairs(self) -> list[Cells]:
        """Neighbours in the list share a home, so they are the likeliest to work together."""
        free = self.free
        pairs = [*pairwise(free[1:]), *((free[0], other) for other in free[1:])]
        return list(pairs[:MOST_REVISIONS])


def _splits(cells: Cells) -> Iterator[tuple[Cells, Cells]]:
    """Each crew that the first cell can be in, with the cells that it leaves."""
    for size in range(len(cells)):
        for others in combinations(cells[1:], size):
            yield (cells[0], *others), tuple(cell for cell in cells[1:] if cell not in others)
