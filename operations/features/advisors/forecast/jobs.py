"""A job copies all that a forecast starts from, so that play can go on meanwhile."""

from functools import lru_cache

import msgspec

from insurgency.rules import Ruleset
from insurgency.rules.ruleset import Frozen
from insurgency.strategy.simulation import Simulation, Start, Styles
from insurgency.strategy.tally import Tally
from operations.events import phases as h
from operations.events.endings import on_offer
from operations.events.phases import whole_execution
from operations.features.advisors.warroom.past import past_of
from operations.models import Phase
from operations.state.scene import Scene
from operations.state.situation import Situation

MAX_RUNS = 100_000
MAX_ROUNDS = 100
MAX_SEED = 2**53 - 1
RUNS, ROUNDS = 1000, 12


class Job(Frozen, frozen=True):
    start: Start
    # The adopted house rules come first, then the draft if it is compared.
    rulesets: tuple[Ruleset, ...]
    styles: Styles
    rounds: int
    seed: int


def present_start(scene: Scene) -> Start:
    side = scene.watcher_side
    return start_from(scene, Ruleset(scene.rules, side.rules), side.capacity)


def start_from(now: Situation, ruleset: Ruleset, capacity: int) -> Start:
    """A forecast reads no open plan, not even the GM's own."""
    sealed, watchers = now.this_round(h.PlansSealed), now.this_round(h.WatchersSealed)
    executed = now.this_round(h.Executed)
    return Start(
        ruleset,
        now.number,
        now.position,
        capacity,
        unplayed=now.is_unplayed,
        begun=now.phase != Phase.INSURGENCY,
        sealed=(sealed.orders, watchers.orders) if sealed and watchers else None,
        execution=whole_execution(executed, now.this_round(h.MissionDecided)) if executed else None,
        past=past_of(now),
        passed=tuple(offer.finish for offer in on_offer(now.events(), ruleset.endings, declined_too=True)),
    )


def write(value: Job | list[Tally]) -> str:
    return msgspec.json.encode(value).decode()


def read_job(text: str) -> Job:
    return msgspec.json.decode(text, type=Job)


def read_tallies(text: str) -> list[Tally]:
    return msgspec.json.decode(text, type=list[Tally])


@lru_cache(maxsize=2)
def _simulations(text: str) -> tuple[Job, list[Simulation]]:
    """Simulations are kept from slice to slice, since their advisors get quicker as they go."""
    job = read_job(text)
    return job, [Simulation(job.start, ruleset, job.styles) for ruleset in job.rulesets]


def play_runs(text: str, numbers: range) -> list[Tally]:
    job, simulations = _simulations(text)
    return [Tally.of(simulation, job.rounds, job.seed, numbers) for simulation in simulations]
