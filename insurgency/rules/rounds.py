"""Plays a round from the two plans to record-keeping in one call, with no pause between the phases."""

from collections.abc import Sequence

from .dice import Dice
from .execution import Execution, Verdict, decide_mission, execute
from .plans import Order, WatcherOrder, insist, review_plan, review_watcher_plan
from .position import Position
from .records import Records, keep_records
from .ruleset import Ruleset


def resolve_round(
    ruleset: Ruleset,
    position: Position,
    capacity: int,
    orders: Sequence[Order],
    watchers: Sequence[WatcherOrder],
    dice: Dice,
    verdict: Verdict = "roll",
) -> tuple[Execution, Records]:
    """Checks, executes and records two plans. Raises `Refusal` if either is illegal."""
    insist(review_plan(ruleset.rules, position, orders))
    insist(review_watcher_plan(ruleset.rules, ruleset.watchers, position, capacity, watchers))
    execution = execute(ruleset, position, orders, watchers, dice)
    if execution.open_mission:
        execution = execution.with_outcome(decide_mission(ruleset, execution, verdict, dice))
    return execution, keep_records(ruleset, position, capacity, execution)
