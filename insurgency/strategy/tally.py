"""What many runs come to, as counts. Counts add up in any order, and take no more room for more runs."""

from collections.abc import Iterable
from itertools import accumulate, islice
from math import sqrt
from typing import Literal

from msgspec import Struct

from insurgency.rules import Finish, Position, Rules, targets
from insurgency.rules.endings import FINISHES, WON_BY_THE_RESISTANCE
from insurgency.rules.ruleset import Frozen

from .simulation import Simulation

Measure = Literal["insurgency", "cells", "capacity"]
MEASURES: tuple[Measure, ...] = ("insurgency", "cells", "capacity")
# Counts map each value to the number of runs that had it.
Counts = dict[int, int]
# 95% of a normal distribution lies within this many standard errors of its mean.
Z = 1.96


def measures(rules: Rules, position: Position, capacity: int) -> tuple[int, int, int]:
    """Returns the living tribes' mean Insurgency, the number of cells, and Capacity."""
    moods = [position.tribes[key].insurgency for key in targets(rules, position)]
    return round(sum(moods) / len(moods)) if moods else 0, len(position.cells), capacity


class Tally(Struct):
    # Each coming round has the counts of each of the `MEASURES`.
    rounds: list[tuple[Counts, Counts, Counts]]
    # The runs in which the Watchers broke are counted by how many rounds that took.
    broken: Counts = {}
    # This counts the runs that came to each of the other endings.
    ended: dict[str, int] = {}
    runs: int = 0
    rounds_played: int = 0
    alone: int = 0

    @classmethod
    def of(cls, simulation: Simulation, rounds: int, seed: int, numbers: Iterable[int]) -> "Tally":
        tally, start = cls([({}, {}, {}) for _ in range(rounds)]), simulation.start
        for number in numbers:
            values = measures(start.ruleset.rules, start.position, start.capacity)
            run, played, alone, finish = islice(simulation.run(seed, number), rounds), 0, False, None
            for counts in tally.rounds:
                # A run that is over keeps its last values.
                if state := next(run, None):
                    ruleset = start.ruleset if start.begun and not played else simulation.sides.ruleset
                    values, finish = measures(ruleset.rules, state.position, state.capacity), state.finish
                    played += 1
                    alone = alone or values[1] == 1
                for each, value in zip(counts, values, strict=True):
                    each[value] = each.get(value, 0) + 1
            if finish == "broken":
                tally.broken[played] = tally.broken.get(played, 0) + 1
            elif finish:
                tally.ended[finish] = tally.ended.get(finish, 0) + 1
            tally.runs += 1
            tally.rounds_played += played
            tally.alone += alone
        return tally

    def add(self, other: "Tally") -> None:
        pairs = [(self.broken, other.broken)]
        for ours, theirs in zip(self.rounds, other.rounds, strict=True):
            pairs += zip(ours, theirs, strict=True)
        for counts, more in pairs:
            for value, count in more.items():
                counts[value] = counts.get(value, 0) + count
        for finish, count in other.ended.items():
            self.ended[finish] = self.ended.get(finish, 0) + count
        self.runs += other.runs
        self.rounds_played += other.rounds_played
        self.alone += other.alone


class Spread(Frozen, frozen=True):
    """A mean with percentiles. `error` is the mean's margin at 95%, which one run is too few to give."""

    mean: float
    error: float | None
    p10: int
    p25: int
    p50: int
    p75: int
    p90: int

    @classmethod
    def of(cls, counts: Counts) -> "Spread":
        values = sorted(counts)
        below = list(accumulate(counts[value] for value in values))
        runs, total = below[-1], sum(value * counts[value] for value in values)
        # The sums are whole numbers, so that the order in which runs were added cannot change the result.
        scatter = runs * sum(value**2 * counts[value] for value in values) - total**2
        error = round(Z * sqrt(scatter / (runs**2 * (runs - 1))), 3) if runs > 1 else None
        percentiles = (
            next(value for value, count in zip(values, below, strict=True) if count * 100 >= percent * runs)
            for percent in (10, 25, 50, 75, 90)
        )
        return cls(round(total / runs, 3), error, *percentiles)


class Chance(Frozen, frozen=True):
    """A chance with its Wilson interval at 95%, which stays valid near 0 and 1."""

    chance: float
    low: float
    high: float

    @classmethod
    def of(cls, hits: int, runs: int) -> "Chance":
        middle = (hits + Z**2 / 2) / (runs + Z**2)
        margin = Z / (runs + Z**2) * sqrt(hits * (runs - hits) / runs + Z**2 / 4)
        return cls(round(hits / runs, 6), round(abs(middle - margin), 6), round(middle + margin, 6))


class RoundAhead(Frozen, frozen=True):
    round: int
    insurgency: Spread
    cells: Spread
    capacity: Spread
    broken_by_now: Chance


class Prospect(Frozen, frozen=True):
    """A prospect sums up a tally. Its fields are the output of `manage.py forecast`."""

    resistance_wins: Chance
    # "undecided" is the runs that reach no ending in the rounds played.
    endings: dict[Finish | Literal["undecided"], Chance]
    watchers_broken: Chance
    # The breaking round is measured only over the runs in which the Watchers break.
    breaking_round: Spread | None
    only_players_left: Chance
    by_round: list[RoundAhead]

    @classmethod
    def of(cls, tally: Tally, first_round: int) -> "Prospect":
        broken = list(accumulate(tally.broken.get(taken, 0) for taken in range(len(tally.rounds) + 1)))
        rounds = [
            RoundAhead(
                first_round + place,
                Spread.of(insurgency),
                Spread.of(cells),
                Spread.of(capacity),
                Chance.of(broken[place + 1], tally.runs),
            )
            for place, (insurgency, cells, capacity) in enumerate(tally.rounds)
        ]
        breaking = {first_round + taken - 1: count for taken, count in tally.broken.items()}
        ended = tally.ended | {"broken": broken[-1]}
        shares: dict[Finish | Literal["undecided"], int] = {key: ended.get(key, 0) for key in FINISHES}
        shares["undecided"] = tally.runs - sum(ended.values())
        return cls(
            Chance.of(sum(shares[key] for key in WON_BY_THE_RESISTANCE), tally.runs),
            {key: Chance.of(count, tally.runs) for key, count in shares.items()},
            rounds[-1].broken_by_now,
            Spread.of(breaking) if breaking else None,
            Chance.of(tally.alone, tally.runs),
            rounds,
        )
