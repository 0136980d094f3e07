"""Record-keeping: publish what the players may learn, apply the effects, open the next round."""

from collections.abc import Iterator

from insurgency.rules import Ruleset, keep_records, report_operation, report_watchers
from insurgency.rules.conditions import holds
from insurgency.rules.endings import facts_of
from operations.events.campaigns import CampaignEnded
from operations.events.corrections import Correction
from operations.events.endings import EndingWithdrawn, Result, endings_told, newly_reached
from operations.events.happening import Happening
from operations.events.log import latest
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
    noted_outcomes,
    whole_execution,
)
from operations.state.game import Game, tell_of_capacity
from tribes.viewers import Audience

from .opening import open_round


def reports_of(
    ruleset: Ruleset, sealed: PlansSealed, executed: Executed, mission: MissionDecided | None
) -> Iterator[OperationReported | WatchersReported]:
    for outcome, note, mission_note, typed in noted_outcomes(sealed, executed, mission):
        yield OperationReported(report_operation(ruleset.rules, outcome), note, mission_note, typed)
    for deployed in executed.execution.watchers:
        if seen := report_watchers(ruleset.watchers, deployed):
            yield WatchersReported(seen, executed.typed)


def run_records(game: Game) -> None:
    executed, mission = game.earlier(Executed), game.this_round(MissionDecided)
    execution = whole_execution(executed, mission)
    for report in reports_of(game.ruleset, game.earlier(PlansSealed), executed, mission):
        game.record(report)

    position, capacity = game.position, game.capacity
    records = keep_records(game.ruleset, position, capacity, execution)
    game.record(CapacityRecorded(capacity, records.capacity))
    game.record(RecordsKept(position, records.position, records.lost, records.recruits))
    tell_of_capacity(game, capacity)
    result = _tell_of_endings(game, capacity)
    seeds = game.all_this_round(SeedsKept)
    game.record(SeedsRevealed(tuple(kept.public for kept in seeds)))
    open_round(game, game.number + 1)
    # A GM is offered the ending instead, even one who has left the planning to the autopilot.
    if result and not game.had_gm:
        game.record(CampaignEnded(result.ending))


def _tell_of_endings(game: Game, capacity_before: int) -> Result | None:
    """Record endings and return what newly decided the game. Rules without endings decide nothing."""
    if not game.ruleset.endings:
        return None
    if not game.capacity:
        return Result() if capacity_before else None
    facts = facts_of(game.ruleset, game.position, game.capacity, game.course)
    past, told = game.events().filter(round__lt=game.number), endings_told(game.events())
    last = latest(past, RecordsKept), latest(past, CapacityRecorded)
    news = list(newly_reached(game.ruleset, facts, *last, told))
    for each in news:
        game.record(each, each.told_to)
    return Result(news[0].ending) if news else None


def react(game: Game, happening: Happening) -> None:
    """A correction can undo an ending that was just reached. A secret correction undoes only a secret one."""
    if isinstance(happening, Correction) and game.ruleset.endings:
        for news in endings_told(game.events().filter(round__gte=game.number - 1)):
            facts = facts_of(game.ruleset, game.position, game.capacity, game.course)
            if (news.secret or happening.audience == Audience.ALL) and not holds(news.ending.clauses, facts):
                game.record(EndingWithdrawn(news.secret, news.ending), news.told_to)
