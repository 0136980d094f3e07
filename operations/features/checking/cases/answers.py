from insurgency.rules import (
    DEFAULT_RULESET,
    ScriptedDice,
    apply_unrest,
    cell_counts,
    insist,
    odds,
    resolve_round,
    review_plan,
    roll_unrest,
)

from .reading import Case

Answer = dict[str, object]


def result_of(case: Case) -> Answer:
    rules, dice, position = DEFAULT_RULESET.rules, ScriptedDice(case.dice), case.state.position
    if case.unrest:
        position = apply_unrest(position, roll_unrest(rules, position, dice))
    execution, records = resolve_round(
        DEFAULT_RULESET, position, case.state.capacity, case.orders, case.watchers, dice, case.verdict
    )
    after = records.position
    counts = cell_counts(rules, after)
    return {
        "tribes": {
            key: {"population": tribe.population, "insurgency": tribe.insurgency, "cells": counts[key]}
            for key, tribe in after.tribes.items()
        },
        "capacity": records.capacity,
        "scouted": after.scouted,
        "disinformation": after.disinformation,
        "abandoned": after.abandoned,
        "succeeded": sorted(outcome.order.id for outcome in execution.outcomes if outcome.success),
        "lost": records.lost,
    }


def odds_of(case: Case) -> Answer:
    rules, position = DEFAULT_RULESET.rules, case.state.position
    insist(review_plan(rules, position, case.orders))
    answer: Answer = {}
    for order in case.orders:
        chances = odds(rules, position, order)
        answer[order.id] = {
            "dice": chances.pool.dice,
            "success": str(chances.success),
            "loss": {cell: str(chance) for cell, chance in chances.loss.items()},
        }
    return answer
