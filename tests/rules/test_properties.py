"""What holds for every legal round, whatever the house rules."""

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from insurgency.rules import (
    Execution,
    RoundDice,
    apply_unrest,
    cell_counts,
    odds,
    report_operation,
    report_watchers,
    roll_unrest,
    squads_left,
)

from .games import games

seeded = settings(
    derandomize=True,
    database=None,
    max_examples=150,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)


@seeded
@given(games())
def test_values_stay_in_range(game):
    _, records = game.play()
    after = records.position
    assert 0 <= records.capacity <= game.ruleset.watchers.full_capacity
    for at in (after, apply_unrest(after, roll_unrest(game.ruleset.rules, after, game.dice))):
        assert all(0 <= tribe.insurgency <= 100 and tribe.population >= 0 for tribe in at.tribes.values())


@seeded
@given(games(), st.randoms(use_true_random=True))
def test_the_order_of_entry_never_matters(game, random):
    def shuffled(items):
        return random.sample(list(items), len(items))

    _, records = game.play(
        position=replace(game.position, cells=dict(shuffled(game.position.cells.items()))),
        orders=[replace(order, cells=tuple(shuffled(order.cells))) for order in shuffled(game.orders)],
        watchers=shuffled(game.watchers),
    )
    assert records == game.play()[1]


@seeded
@given(games())
def test_a_tribe_gains_a_cell_exactly_when_it_has_room(game):
    rules = game.ruleset.rules
    _, records = game.play()
    counts = cell_counts(rules, records.position)
    for recruit in records.recruits:
        limit = rules.cell_limit(records.position.tribes[recruit.tribe].population)
        assert counts[recruit.tribe] <= limit if recruit.cell else counts[recruit.tribe] >= limit


@seeded
@given(games())
def test_cells_come_only_as_recruits_and_go_only_as_losses_and_the_players_never(game):
    _, records = game.play()
    before, recruited = set(game.position.cells), {r.cell for r in records.recruits if r.cell}
    assert set(records.position.cells) == before - set(records.lost) | recruited
    assert not before & recruited
    assert "players" in records.position.cells


@seeded
@given(games())
def test_a_legal_watcher_plan_never_overdraws_the_squads(game):
    left = squads_left(game.ruleset.watchers, game.capacity, game.watchers)
    assert min(left.ground, left.aerial) >= 0


@seeded
@given(games())
def test_without_the_watchers_the_dice_rolled_are_those_that_planning_showed(game):
    execution, _ = game.play(watchers=[], verdict="roll")
    for outcome in execution.outcomes:
        planned = odds(game.ruleset.rules, game.position, outcome.order)
        assert len(outcome.faces) == planned.pool.dice
        assert [len(roll.faces) for roll in outcome.dangers] == [danger.dice for danger in planned.dangers]


@seeded
@given(games())
def test_the_players_report_does_not_depend_on_capacity_or_its_dice(game):
    def told(seed, capacity):
        execution, records = game.play(dice=RoundDice("public", seed), capacity=capacity)
        return (
            [report_operation(game.ruleset.rules, outcome) for outcome in execution.outcomes],
            [report_watchers(game.ruleset.watchers, outcome) for outcome in execution.watchers],
            records.position,
        )

    assert told("one", game.capacity) == told("another", game.ruleset.watchers.full_capacity)


@seeded
@given(games())
def test_an_execution_comes_back_from_json_as_it_was(game):
    execution, _ = game.play()
    assert msgspec.json.decode(msgspec.json.encode(execution), type=Execution) == execution
