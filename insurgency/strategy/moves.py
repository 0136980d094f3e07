"""The advisor's candidate orders, with their odds as floats, and the plan that it builds from them."""

from functools import cache
from operator import attrgetter

from insurgency.rules import Order, Position, Rules, chance_of_a_face, odds, targets
from insurgency.rules.ruleset import Frozen

from .measure import Ledger, Worths, Yield

# A crew is the homes of the cells in an operation, since cells with one home are interchangeable.
Crew = tuple[str | None, ...]
# Besides the crew, the odds depend on a habitat, its mood's dice, and whether each bonus is available.
Setting = tuple[str, int, bool, bool]


@cache
def face_chance(dice: int) -> float:
    return float(chance_of_a_face(dice))


class Move(Frozen, frozen=True):
    """An order for a crew. `bound` is its points if no limit gets in the way."""

    bound: float
    yields: Yield
    habitat: str
    chance: float
    risk: float
    disinformation: bool
    scouting: bool
    # A claim, such as a bonus, can be used by only one order of a plan.
    claims: frozenset[str]

    def order(self, cells: tuple[str, ...]) -> Order:
        cells = tuple(sorted(cells))
        return Order(
            cells[0], self.yields.operation.key, self.habitat, cells, self.disinformation, self.scouting
        )


def claims_of(rules: Rules, order: Order) -> frozenset[str]:
    claims = {
        f"operation/{order.type}": rules.repertoire[order.type].once_a_round,
        f"kind/{order.type}/{order.habitat}": rules.one_of_each_kind,
        "disinformation": order.disinformation,
        f"scouting/{order.habitat}": order.scouting and rules.scouting_helps_one,
    }
    return frozenset(claim for claim, made in claims.items() if made)


class Moves:
    """Caches the moves for each crew and habitat, since a forecast meets the same few again and again."""

    MOST_KEPT = 20_000

    def __init__(self, rules: Rules, worths: Worths) -> None:
        self.rules, self.worths = rules, worths
        self.yields = {key: Yield.of(operation, worths) for key, operation in rules.repertoire.items()}
        # Two cells that work apart each roll the whole pool, whereas joining adds only the joint bonus.
        # So a joint order is tried only where the chance is poorer than that of the bonus dice alone.
        self.poor_chance = face_chance(rules.joint_dice)
        self._kept: dict[tuple[Crew, Setting], list[Move]] = {}

    def scenery(self, position: Position) -> list[Setting]:
        rules = self.rules
        return [
            (
                key,
                rules.band(position.tribes[key].insurgency).dice,
                key in position.scouted,
                position.disinformation,
            )
            for key in targets(rules, position)
        ]

    def everywhere(self, position: Position, scenery: list[Setting], cells: tuple[str, ...]) -> list[Move]:
        """Lists this crew's moves in all habitats that could earn something, best first."""
        if len(self._kept) >= self.MOST_KEPT:
            self._kept.clear()
        crew: Crew = tuple([position.cells[cell] for cell in cells])
        moves: list[Move] = []
        for setting in scenery:
            there = self._kept.get((crew, setting))
            if there is None:
                there = self._kept[crew, setting] = self._work_out(position, cells, setting[0])
            moves += there
        moves.sort(key=attrgetter("bound"), reverse=True)
        return moves

    def _work_out(self, position: Position, cells: tuple[str, ...], habitat: str) -> list[Move]:
        rules, worths = self.rules, self.worths
        claimable = rules.scouting_helps_one and habitat in position.scouted
        bonuses = [(d, s) for d in {False, position.disinformation} for s in {False, claimable}]
        moves = []
        for key, yields in self.yields.items():
            operation = yields.operation
            most = yields.damage * worths.damage + yields.stir * worths.insurgency - yields.harm
            most += operation.recruits * worths.recruit + operation.scouts * worths.scouting
            most += operation.disinforms * worths.disinformation
            for disinformation, scouting in bonuses:
                order = Order("", key, habitat, cells, disinformation, scouting)
                chances = odds(rules, position, order)
                chance = face_chance(chances.pool.dice)
                risk = worths.lost_cell * sum(face_chance(d.dice) * len(d.cells) for d in chances.dangers)
                if (bound := chance * most - risk) > 0:
                    claims = claims_of(rules, order)
                    moves.append(Move(bound, yields, habitat, chance, risk, disinformation, scouting, claims))
        return sorted(moves, key=attrgetter("bound"), reverse=True)


class Draft:
    """The moves chosen so far, and what they leave for the next."""

    __slots__ = ("claims", "ledger", "moves", "points")

    def __init__(self, ledger: Ledger, claims: frozenset[str]) -> None:
        self.ledger = ledger
        self.claims = claims
        self.moves: list[tuple[tuple[str, ...], Move]] = []
        self.points = 0.0

    def copy(self) -> "Draft":
        twin = Draft(self.ledger.copy(), self.claims)
        twin.moves, twin.points = list(self.moves), self.points
        return twin

    def gain(self, move: Move) -> float:
        """Returns the points that a move would add, or 0 if it is not allowed."""
        if move.claims and not self.claims.isdisjoint(move.claims):
            return 0
        return self.ledger.worth(move.yields, move.habitat, move.chance) - move.risk

    def best(self, moves: list[Move], to_beat: float = 0) -> tuple[float, Move | None]:
        found = None
        for move in moves:
            if move.bound <= to_beat:
                break
            if (gain := self.gain(move)) > to_beat:
                to_beat, found = gain, move
        return to_beat, found

    def add(self, cells: tuple[str, ...], move: Move, gain: float) -> None:
        self.ledger.book(move.yields, move.habitat, move.chance)
        self.claims |= move.claims
        self.moves.append((cells, move))
        self.points += gain

    def orders(self) -> list[Order]:
        return [move.order(cells) for cells, move in self.moves]
