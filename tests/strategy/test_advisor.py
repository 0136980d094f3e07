from itertools import combinations, product
from random import Random

import pytest
from msgspec.structs import replace

from insurgency.rules import (
    DEFAULT_RULESET,
    Order,
    Position,
    Ruleset,
    TribeState,
    WatcherOrder,
    opening_position,
    review_plan,
    review_watcher_plan,
)
from insurgency.strategy.advisor import Advisor
from insurgency.strategy.measure import AIMS, APPETITES
from insurgency.strategy.outlook import outlook
from insurgency.strategy.watcher_advisor import WATCHER_AIMS, WatcherAdvisor

from .positions import RULES, small_valley, some_position


def all_plans(rules, position, cells):
    """Every way of giving these cells orders, legal or not."""
    if not cells:
        yield []
        return
    first, *others = cells
    yield from all_plans(rules, position, others)
    for size in range(len(cells)):
        for partners in combinations(others, size):
            rests = list(all_plans(rules, position, [cell for cell in others if cell not in partners]))
            for type, habitat, lie in product(
                rules.repertoire, rules.valley, {False, position.disinformation}
            ):
                for scouting in {False, rules.scouting_helps_one and habitat in position.scouted}:
                    order = Order(first, type, habitat, (first, *partners), lie, scouting)
                    yield from ([order, *rest] for rest in rests)


def is_legal(rules, position, plan):
    return not any(review_plan(rules, position, plan))


FEW_OPERATIONS = tuple(
    o for o in RULES.operations if o.key in ("recruitment", "assault", "disinformation", "demonstration")
)
SMALL = [
    *((RULES, 2, seed) for seed in range(2)),
    *((small_valley(scouting_helps_one=True, shared_danger=True), 2, seed) for seed in range(2, 8)),
    *((small_valley(operations=FEW_OPERATIONS, joint_dice=5), 3, seed) for seed in range(8, 16)),
]


@pytest.mark.parametrize(("rules", "cells", "seed"), SMALL)
def test_on_a_small_position_no_plan_beats_the_advisors(rules, cells, seed):
    position = some_position(rules, cells, seed)
    advisor = Advisor(rules, list(AIMS)[seed % 4], list(APPETITES)[seed % 3])
    plans = [
        plan for plan in all_plans(rules, position, list(position.cells)) if is_legal(rules, position, plan)
    ]
    best = max(advisor.measure.points(position, plan) for plan in plans)
    advised = advisor.plan(position)
    assert is_legal(rules, position, advised)
    assert advisor.measure.points(position, advised) == pytest.approx(best)


@pytest.mark.parametrize("seed", range(8))
def test_a_large_plan_is_legal_and_no_worse_than_the_quick_one(seed):
    rules = replace(RULES, scouting_helps_one=bool(seed % 2))
    position, advisor = some_position(rules, 25, seed), Advisor(rules, list(AIMS)[seed % 4])
    quick, full = advisor.quick_plan(position), advisor.plan(position)
    assert is_legal(rules, position, quick) and is_legal(rules, position, full)
    assert advisor.measure.points(position, full) >= advisor.measure.points(position, quick) > 0


def test_the_measure_does_not_depend_on_the_order_of_entry():
    position, advisor = some_position(RULES, 25, 3), Advisor(RULES, "grow")
    plan = advisor.plan(position)
    assert advisor.measure.points(position, plan[::-1]) == pytest.approx(
        advisor.measure.points(position, plan)
    )


@pytest.mark.parametrize(("aim", "gain"), [("grow", "recruit"), ("stir", "insurgency"), ("hurt", "damage")])
def test_the_aim_decides_what_the_plan_is_for(aim, gain):
    merits = Advisor(RULES, aim).advise(opening_position(RULES))
    totals = {
        kind: sum(merit.gains.get(kind, 0) for merit in merits)
        for kind in ("recruit", "insurgency", "damage")
    }
    assert max(totals, key=totals.get) == gain


def test_the_bold_risk_more_cells_than_the_cautious():
    position = opening_position(RULES)

    def danger(appetite):
        return outlook(RULES, position, Advisor(RULES, "hurt", appetite).plan(position)).cells_lost.mean

    assert danger("bold") > danger("cautious")


def test_the_advisor_plans_around_pinned_orders_and_spends_the_bonus_once():
    position = replace(opening_position(RULES), disinformation=True)
    assert sum(order.disinformation for order in Advisor(RULES).plan(position)) == 1
    pinned = [Order("players", "disinformation", "dog", ("players",), disinformation=True)]
    plan = Advisor(RULES).plan(position, pinned)
    assert plan and is_legal(RULES, position, pinned + plan)


@pytest.mark.parametrize("cells", [2, 6])
def test_cells_work_together_where_that_pays(cells):
    rules = replace(RULES, operations=(replace(RULES.repertoire["assault"], danger_dice=0),))
    position = Position(
        {key: TribeState(100, 0) for key in rules.valley}, {f"dog-{n}": "dog" for n in range(cells)}
    )
    crews = [len(order.cells) for order in Advisor(rules, "hurt").plan(position)]
    assert sum(crews) == cells and min(crews) > 1


def watcher_plan_is_legal(ruleset, position, capacity, plan):
    return not any(review_watcher_plan(ruleset.rules, ruleset.watchers, position, capacity, plan))


@pytest.mark.parametrize(("aim", "capacity"), list(zip(WATCHER_AIMS, [100, 80, 55, 30], strict=True)))
def test_on_a_small_position_no_watcher_plan_beats_the_advisors(aim, capacity):
    ruleset = Ruleset(small_valley(), DEFAULT_RULESET.watchers)
    position, advisor = some_position(ruleset.rules, 6, capacity), WatcherAdvisor(ruleset, aim)
    options = advisor.options(position, capacity)
    choices = [
        [None, *(m for m in options if m.order.habitat == habitat)] for habitat in ruleset.rules.valley
    ]
    plans = [[merit for merit in picks if merit] for picks in product(*choices)]
    legal = [
        plan for plan in plans if watcher_plan_is_legal(ruleset, position, capacity, [m.order for m in plan])
    ]
    advised = advisor.advise(position, capacity)
    assert advised in legal
    assert sum(m.points for m in advised) == pytest.approx(max(sum(m.points for m in plan) for plan in legal))


def test_the_watchers_whims_vary_the_plan_but_keep_it_legal_beside_pinned_orders():
    position, pinned = some_position(RULES, 8, 1), [WatcherOrder("informers", "dog")]
    plans = {
        tuple(m.order for m in WatcherAdvisor(DEFAULT_RULESET).advise(position, 90, pinned, Random(n)))
        for n in range(10)
    }
    assert len(plans) > 3
    assert all(watcher_plan_is_legal(DEFAULT_RULESET, position, 90, [*pinned, *plan]) for plan in plans)
