"""Record-keeping: publish what the players may learn, apply the effects, open the next round."""

from collections.abc import Iterator

from insurgency.rules import Ruleset, keep_records, report_operation, report_watchers
from operations.events.log import every
from operations.events.phases import (
    CapacityRecorded,
    Executed,
    MissionDecided,
    OperationReported,
    PlansSealed,
    RecordsKept,
    SeedsKept,
    SeedsRevealed,
    WatchersReported,
    whole_execution,
)
from operations.state.game import Game, tell_of_capacity

from .executing import earlier
from .opening import open_round


def reports_of(
    ruleset: Ruleset, sealed: PlansSealed, executed: Executed, mission: MissionDecided | None
) -> Iterator[OperationReported | WatchersReported]:
    execution = whole_execution(executed, mission)
    for outcome in execution.outcomes:
        played = mission if outcome.order.is_mission else None
        yield OperationReported(
            report_operation(ruleset.rules, outcome),
            sealed.notes.get(outcome.order.id, ""),
            played.note if played else "",
            executed.typed or bool(played and played.typed),
        )
    for deployed in execution.watchers:
        if seen := report_watchers(ruleset.watchers, deployed):
            yield WatchersReported(seen, executed.typed)


def run_records(game: Game) -> None:
    executed, mission = earlier(game, Executed), game.this_round(MissionDecided)
    execution = whole_execution(executed, mission)
    for report in reports_of(game.ruleset, earlier(game, PlansSealed), executed, mission):
        game.record(report)

    position, capacity = game.position, game.capacity
    records = keep_records(game.ruleset, position, capacity, execution)
    game.record(CapacityRecorded(capacity, records.capacity))
    game.record(RecordsKept(position, records.position, records.lost, records.recruits))
    tell_of_capacity(game, capacity)
    seeds = every(game.events().filter(round=game.number), SeedsKept)
    game.record(SeedsRevealed(tuple(kept.public for kept in seeds)))
    open_round(game, game.number + 1)
