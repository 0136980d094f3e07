"""Guesses where the Resistance will act and how, from the board and from its plans of past rounds."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache, partial
from itertools import pairwise
from operator import add

from insurgency.rules import OperationType, Position, Rules, cell_counts, targets
from insurgency.rules.ruleset import Frozen

from .measure import mean_effects
from .past import Past

MISS = 5 / 6
# This share of cells is expected to work at home, until past rounds say otherwise.
AT_HOME = 0.7
# Each die that a habitat gives makes it this many times likelier as a target.
PULL_OF_A_DIE = 1.5
# The remembered rounds count with these weights, the latest first.
MEMORY = (0.6, 0.25, 0.1, 0.05)
MOST_KEPT = 10_000

# An effort has seven numbers: damage, Insurgency and recruits if all succeeded; the part of each that fails
# at the operation's own dice; and the cells that survive. Each further die multiplies the last four by
# `MISS`.
Effort = tuple[float, ...]
_IDLE: Effort = (0,) * 7
# This counts the cells that have each home. The players' cell is counted under None.
Homes = Mapping[str | None, float]


class Threat(Frozen, frozen=True):
    """What the Watchers expect of the Resistance in one habitat."""

    insurgency: int
    residents: int
    # These success dice come from the tribe's mood and from last round's scouting.
    dice: int
    effort: Effort

    def brings(self, dice: int = 0) -> tuple[float, float, float]:
        """Returns the mean damage, Insurgency and recruits, if the cells had this many more success dice."""
        damage, stir, recruits, no_damage, no_stir, no_recruits, _ = self.effort
        failing = MISS ** (self.dice + dice)
        return (
            max(0, damage - no_damage * failing),
            max(0, stir - no_stir * failing),
            max(0, recruits - no_recruits * failing),
        )

    @property
    def survivors(self) -> float:
        return self.effort[6]


def _effort(operation: OperationType) -> Effort:
    insurgency, capacity, _ = mean_effects(operation.effects)
    brings = max(0, -capacity), max(0, insurgency), float(operation.recruits)
    return *brings, *(each * MISS**operation.success_dice for each in brings), MISS**operation.danger_dice


def _plus(total: Effort, effort: Effort, operations: float, exposed: float) -> Effort:
    return tuple(map(add, total, (*[part * operations for part in effort[:6]], effort[6] * exposed)))


class Habits(Frozen, frozen=True):
    """How the Resistance has played, each as a share of its orders."""

    operations: dict[str, float]
    at_home: float
    # This is the chance that a cell goes where it went the round before.
    repeating: float


class Guesser:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._efforts = {key: _effort(operation) for key, operation in rules.repertoire.items()}
        usual = self.typical(dict.fromkeys(self._efforts, 1 / len(self._efforts)))
        self._usual_effort = lru_cache(MOST_KEPT)(partial(_plus, _IDLE, usual))

    def typical(self, shares: dict[str, float]) -> Effort:
        total = _IDLE
        for key, share in shares.items():
            total = _plus(total, self._efforts[key], share, share)
        return total

    def crowds(
        self, position: Position, cells: Homes, at_home: float, places: Collection[str]
    ) -> dict[str, tuple[float, float]]:
        """Estimates for each habitat how many cells will work there, and how many will roll danger dice."""
        # Cells that travel, and the players' cell, are expected where they get the most dice.
        pull = {key: PULL_OF_A_DIE ** self.dice(position, key) for key in places}
        staying = {key: cells.get(key, 0) * at_home for key in places}
        total, players = sum(pull.values()), cells.get(None, 0)
        travellers = sum(cells.values()) - players - sum(staying.values())
        crowds = {}
        for key, part in pull.items():
            exposed = staying[key] + travellers * part / total
            crowds[key] = exposed + players * part / total, exposed
        return crowds

    def dice(self, position: Position, habitat: str) -> int:
        scouting = self.rules.scouting_dice * (habitat in position.scouted)
        return self.rules.band(position.tribes[habitat].insurgency).dice + scouting

    def habits(self, position: Position, past: Past) -> Habits:
        """Estimates the habits. Each count starts from a small default, so that one round cannot dominate."""
        operations: dict[str, float] = dict.fromkeys(self._efforts, 0.3 / len(self._efforts))
        home, housed = AT_HOME, 1.0
        for weight, plan in zip(MEMORY, past.plans, strict=False):
            for order in plan:
                if order.type in operations:
                    operations[order.type] += weight
                if den := position.cells.get(order.cells[0]):
                    home, housed = home + weight * (den == order.habitat), housed + weight
        places = [{cell: order.habitat for order in plan for cell in order.cells} for plan in past.plans]
        stayed = [now[cell] == then[cell] for now, then in pairwise(places) for cell in now if cell in then]
        total = sum(operations.values())
        shares = {key: count / total for key, count in operations.items()}
        return Habits(shares, home / housed, (sum(stayed) + 1) / (len(stayed) + 2))

    def threats(self, position: Position, past: Past) -> dict[str, Threat]:
        """Expects cells to repeat their orders as often as they have so far, and else to act typically."""
        rules, habits, living = self.rules, self.habits(position, past), targets(self.rules, position)
        again: dict[tuple[str, str], list[float]] = defaultdict(lambda: [0, 0])
        residents = Counter(position.cells.values())
        unread: dict[str | None, float] = dict(residents)
        for weight, plan in zip(MEMORY, past.plans, strict=False):
            share = weight * habits.repeating
            for order in plan:
                for cell in order.cells:
                    if cell in position.cells and order.type in self._efforts and order.habitat in living:
                        home, expected = position.cells[cell], again[order.habitat, order.type]
                        unread[home] -= share
                        expected[0] += share
                        expected[1] += share * bool(home)
        efforts, counts = dict.fromkeys(living, _IDLE), cell_counts(rules, position)
        roomy = [key for key in living if counts[key] < rules.cell_limit(position.tribes[key].population)]
        # Recruiters can only go where there is room.
        for recruits, places in ((True, roomy), (False, living)):
            shares = {k: s for k, s in habits.operations.items() if rules.repertoire[k].recruits == recruits}
            typical = self.typical(shares)
            for key, crowd in self.crowds(position, unread, habits.at_home, places).items():
                efforts[key] = _plus(efforts[key], typical, *crowd)
        for (habitat, operation), expected in again.items():
            efforts[habitat] = _plus(efforts[habitat], self._efforts[operation], *expected)
        return {
            key: Threat(position.tribes[key].insurgency, residents[key], self.dice(position, key), effort)
            for key, effort in efforts.items()
        }

    def usual_threats(self, position: Position) -> Iterator[tuple[str, Threat]]:
        """Guesses from the board alone, in quarters of a cell, so that the same few threats recur."""
        residents = Counter(position.cells.values())
        for key, crowd in self.crowds(position, residents, AT_HOME, targets(self.rules, position)).items():
            effort = self._usual_effort(round(crowd[0] * 4) / 4, round(crowd[1] * 4) / 4)
            insurgency = position.tribes[key].insurgency
            yield key, Threat(insurgency, residents[key], self.dice(position, key), effort)
