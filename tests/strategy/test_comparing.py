from itertools import islice
from random import Random

from msgspec.structs import replace

from insurgency.rules import Order, opening_position, review_plan
from insurgency.strategy.advisor import Advisor
from insurgency.strategy.comparing import costliest, temptations
from insurgency.strategy.past import NO_PAST
from insurgency.strategy.random_play import random_plan
from operations.features.setting_up.houserules.scenarios import scenario

from .contest import game

RULES = scenario("standard").rules
OPENING = opening_position(RULES)


def order(cell, operation, habitat):
    return Order(cell, operation, habitat, (cell,))


def states():
    return islice(game(scenario("standard")).run(1, 0), 0, 9, 2)


def test_the_one_bad_order_of_a_plan_is_found_with_what_was_better_and_why():
    decision = Advisor(RULES).facing(OPENING)
    plan = [each for each in decision.plan() if "reptile-1" not in each.cells]
    found = costliest(decision, [*plan, order("reptile-1", "recruitment", "cat")], [])
    assert found.cells == ("reptile-1",) and found.better[0].order.habitat == "reptile"
    assert found.ground(decision) == "risk"


def test_the_advisors_own_plans_have_no_costly_decision():
    advisor = Advisor(RULES)
    for state in states():
        decision = advisor.facing(state.position, state.past)
        assert costliest(decision, decision.plan(), []) is None


def test_the_better_orders_are_legal_beside_the_rest_and_gain_what_is_claimed():
    advisor = Advisor(RULES)
    for state in states():
        decision = advisor.facing(state.position, state.past)
        plan = random_plan(RULES, state.position, Random(1))
        found = costliest(decision, plan, [])
        mended = [each for each in plan if each.cells[0] not in found.cells] + [m.order for m in found.better]
        assert not any(review_plan(RULES, state.position, mended))
        assert abs(decision.points(mended) - decision.points(plan) - found.lead) < 1e-6


def test_a_decision_that_serves_the_other_ending_is_not_blamed():
    last_round = replace(NO_PAST, course=replace(NO_PAST.course, rounds_played=11))
    hurt, stir = (Advisor(RULES, aim).facing(OPENING, last_round) for aim in ("hurt", "stir"))
    assert costliest(hurt, stir.plan(), []) and not costliest(hurt, stir.plan(), [stir])


def test_a_temptation_promises_more_and_is_worth_less_for_a_reason_that_holds():
    advisor, grounds = Advisor(RULES), set()
    for state in states():
        decision = advisor.facing(state.position, state.past)
        for found in filter(None, temptations(decision, [], decision.plan())):
            (own,), (rival,) = found.better, found.worse
            assert found.lead > 0 and rival.amounts[own.main_gain] > own.amounts[own.main_gain]
            grounds.add(ground := found.ground(decision))
            assert ground != "risk" or own.cells_lost < rival.cells_lost
            assert ground != "surprise" or rival.order.habitat in {o.habitat for o in state.past.plans[0]}
    assert {"risk", "surprise"} <= grounds
