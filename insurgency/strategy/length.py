"""How long a campaign lasts: the Capacity that gives it a length, and whether its end is near.

Someone waits for both answers, so each plays only a handful of games, and fewer in a large valley.
"""

from collections import Counter
from itertools import count, islice
from statistics import median

from msgspec.structs import replace

from insurgency.rules import Finish, Position, Ruleset
from insurgency.rules.editions import with_full_capacity
from insurgency.rules.ruleset import MAX_CAPACITY, Frozen

from .simulation import Simulation, Start, Styles

STYLES = Styles(watchers="learning")
# The advisor only recruits in its first rounds, so no Capacity makes a campaign shorter than this.
SHORTEST, LONGEST = 6, 100
# Work is counted by `_work` and not by the clock, so that a seed repeats its answer.
# One round in the default valley is about 200.
ROUGH_WORK, FINE_WORK, WARNING_WORK = 12_000, 54_000, 8_000
# A game that is cut short is taken to go on at the pace of this many of its last rounds.
PACE_ROUNDS = 4
ROUNDS_AHEAD = 2
MOST_WARNING_GAMES = 15
# The end looks near if this share of games ends. It is low, as a missed warning costs more than an early one.
LIKELY = 1 / 3


def _work(position: Position) -> int:
    """Estimates the cost of simulating a round, in which every cell and the Watchers weigh every habitat."""
    return (len(position.cells) + 8) * len(position.tribes)


def capacity_lasting(start: Start, ruleset: Ruleset, rounds: int, seed: int) -> int:
    """Returns the full Capacity at which the Watchers break after `rounds` rounds, in the median.

    No die of `start` is rolled yet. The answer is 0 if the Watchers take no lasting harm in that time, and it
    can exceed the greatest Capacity that a ruleset may have.
    """
    start = replace(start, passed=tuple(ending.key for ending in ruleset.endings))
    # The first guess is made against Watchers who never weaken. Real ones lose squads, so the second starts
    # from that guess.
    rough = _harm(start, with_full_capacity(ruleset, MAX_CAPACITY), rounds, seed, ROUGH_WORK)
    trial = with_full_capacity(ruleset, min(rough or ruleset.watchers.full_capacity, MAX_CAPACITY))
    return _harm(start, trial, rounds, seed + 1, FINE_WORK)


def _harm(start: Start, ruleset: Ruleset, rounds: int, seed: int, work: int) -> int:
    """Returns the most Capacity lost by the middle of the last round, as the median of some games."""
    simulation, full = Simulation(start, ruleset, STYLES), ruleset.watchers.full_capacity
    harms, left = [], work
    for number in count():
        missing, used = [0], 0
        for state in islice(simulation.run(seed, number), rounds):
            missing.append(max(missing[-1], full - state.capacity))
            used += _work(state.position)
            if used >= work:
                break
        played, latest = len(missing) - 1, missing[-PACE_ROUNDS - 1 :]
        pace = (latest[-1] - latest[0]) / (len(latest) - 1)
        harms.append(missing[-1] + pace * (rounds - played - 0.5))
        left -= used
        if left < used:
            break
    return round(median(harms))


class NearEnd(Frozen, frozen=True):
    """Of the trial `games`, `ended` were over by `round`, most of them by this `finish`."""

    finish: Finish
    round: int
    ended: int
    games: int


def near_end(start: Start, ruleset: Ruleset) -> NearEnd | None:
    """Returns the ending that looks likely to come in this round or the next, if any does."""
    simulation = Simulation(start, ruleset, STYLES)
    games = max(1, min(MOST_WARNING_GAMES, WARNING_WORK // (ROUNDS_AHEAD * _work(start.position))))
    finishes = Counter(
        state.finish
        for number in range(games)
        for state in islice(simulation.run(start.round, number), ROUNDS_AHEAD)
        if state.finish
    )
    if finishes.total() < LIKELY * games:
        return None
    return NearEnd(finishes.most_common(1)[0][0], start.round + ROUNDS_AHEAD - 1, finishes.total(), games)
