from fractions import Fraction
from itertools import product

import pytest

from insurgency.kits.checks import Check, check_odds, goal_chance
from insurgency.kits.combat import skills, turns

from .arena import Arena


def attempt(arena, *dice, goal="climb", changed=False, **check):
    return arena.do(skills.attempt, "ada", Check(**check), goal, changed=changed, dice=dice)


@pytest.fixture
def scene():
    return Arena(turn=None, ada={"hull": 2}, rex={"agility": 1})


def test_l1_a_narrative_scene_has_no_turns_and_the_enemy_only_responds(scene):
    assert scene.refusal(turns.begin_turn, "ada") == scene.cannot_fire() == "narrative"
    assert scene.refusal(skills.attempt, "rex", Check(), "pounce") == "only-responds"


@pytest.mark.parametrize(("face", "result"), [(7, "failure"), (8, "success")])
def test_l2_a_check_adds_its_trigger_and_needs_ten(scene, face, result):
    assert attempt(scene, face, bonus=2) == result


def test_l3_le1_accuracy_and_difficulty_cancel_and_only_the_highest_die_counts(scene):
    assert (attempt(scene, 4, 2, 5, bonus=2, accuracy=3, difficulty=1), scene.total) == ("success", 11)
    assert (attempt(scene, 12, 1, 3, difficulty=2), scene.total) == ("failure", 9)


def test_l4_risky_and_heroic_checks_need_twenty_to_be_clean():
    results = {kind: [Check(kind).result(total) for total in (9, 10, 19, 20)] for kind in ("risky", "heroic")}
    assert results["risky"] == ["failure", "complication", "complication", "success"]
    assert results["heroic"] == ["failure", "failure", "failure", "success"]


def test_l5_le2_a_failure_can_be_pushed_as_risky(scene):
    assert attempt(scene, 6) == "failure"
    assert scene.do(skills.push, "ada", dice=[14]) == "complication"


def test_l5_a_push_comes_once_and_a_retry_needs_changed_circumstances(scene):
    attempt(scene, 6, kind="risky")
    assert scene.do(skills.push, "ada", dice=[2]) == "failure"
    assert scene.refusal(skills.push, "ada") == "nothing-to-push"
    assert scene.refusal(skills.attempt, "ada", Check(), "Climb") == "nothing-changed"
    attempt(scene, 19, kind="heroic", changed=True)
    assert scene.refusal(skills.push, "ada") == "heroic-push"


def test_l6_saves_add_their_stat_and_a_contests_initiator_wins_a_tie(scene):
    assert [scene.do(skills.save, "ada", "hull", dice=[face]) for face in (7, 8)] == [False, True]
    assert not scene.do(skills.save, "ada", None, 14, dice=[13])
    wins = [scene.do(skills.contest, "ada", "hull", "rex", "agility", dice=[9, face]) for face in (10, 11)]
    assert wins == [True, False]


@pytest.mark.parametrize(
    ("net", "plain", "complication", "clean"),
    [
        (3, "383/480", "1/2", "143/480"),
        (2, "557/720", "1/2", "197/720"),
        (1, "29/40", "1/2", "9/40"),
        (0, "11/20", "1/2", "1/20"),
        (-1, "3/8", "3/8", "0"),
        (-2, "47/144", "47/144", "0"),
        (-3, "29/96", "29/96", "0"),
    ],
)
def test_le9_the_odds_are_exact(net, plain, complication, clean):
    checks = {kind: Check(kind, 0, max(0, net), max(0, -net)) for kind in ("plain", "risky", "heroic")}
    risky = check_odds(checks["risky"])
    assert str(goal_chance(checks["plain"])) == str(goal_chance(checks["risky"])) == plain
    assert str(risky["complication"]) == complication
    assert str(risky["success"]) == str(goal_chance(checks["heroic"])) == clean


def test_the_odds_are_those_of_rolling_every_combination(scene):
    rolls = list(product(range(1, 21), range(1, 7), range(1, 7)))
    results = [attempt(scene, *dice, kind="risky", bonus=3, difficulty=2, changed=True) for dice in rolls]
    odds = check_odds(Check("risky", 3, 0, 2))
    assert Fraction(results.count("complication"), len(rolls)) == odds["complication"]
    assert goal_chance(Check(), push=True) == 1 - Fraction(9, 20) ** 2


def test_l5_l40_in_an_encounter_a_check_is_a_full_action_and_its_push_cannot_wait():
    fight = Arena()
    assert fight.refusal(skills.attempt, "bo", Check(), "climb") == "not-its-turn"
    attempt(fight, 2)
    assert fight.refusal(skills.attempt, "ada", Check(), "jump") == "no-full-action"
    assert skills.pushable(fight, "ada")
    fight.pass_to("rex")
    assert fight.refusal(skills.push, "ada") == "nothing-to-push"
