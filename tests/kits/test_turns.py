import pytest

from insurgency.kits.combat import budget, damage, movement, turns, upkeep
from insurgency.kits.combat.encounter import Hit
from insurgency.kits.combat.units import System

from .arena import Arena


@pytest.fixture
def fight():
    return Arena()


def test_l7_players_open_each_round_and_sides_alternate_until_one_runs_out():
    fight = Arena(turn=None)
    fight.do(damage.destroy, "bo")
    fight.do(turns.start_encounter)
    assert fight.refusal(turns.begin_turn, "rex") == "other-side"
    for key in ("ada", "tor"):
        fight.do(turns.begin_turn, key)
        assert fight.refusal(turns.begin_turn, "rex") == "turn-under-way"
        fight.do(turns.end_turn, key)
    assert fight.refusal(turns.begin_turn, "ada") == "has-acted"
    fight.do(turns.begin_turn, "rex")
    fight.do(turns.end_turn, "rex")
    assert (fight.encounter.round, turns.due(fight)) == (2, ["ada"])


def test_l7_a_side_cannot_go_twice_while_the_other_waits(fight):
    fight.do(turns.end_turn, "ada")
    assert turns.due(fight) == ["rex", "tor"]


def test_l16_a_turn_has_one_full_action_or_two_different_quick_ones(fight):
    assert fight.cannot_fire(by="bo") == "not-its-turn"
    fight.fire()
    assert fight.cannot_fire("blade") == "same-quick-action"
    assert fight.refusal(movement.disengage, "ada") == "no-full-action"
    fight.do(movement.boost, "ada", 1)
    assert fight.refusal(movement.hide, "ada", True) == "no-quick-action"
    fight.pass_to("ada")
    fight.do(movement.disengage, "ada")
    assert fight.cannot_fire() == "no-quick-action"


def test_l17_overcharging_gives_one_quick_action_which_may_repeat_and_costs_ever_more():
    fight, heat = Arena(ada={"heat_cap": 99}), []
    for dice in ([], [3], [6], [1], [2]):
        fight.fire()
        fight.do(upkeep.overcharge, "ada", dice=dice)
        fight.fire()
        assert fight.refusal(upkeep.overcharge, "ada") == "overcharged"
        assert fight.cannot_fire() == "same-quick-action"
        heat.append(fight.mech("ada").heat)
        fight.pass_to("ada")
    assert heat == [1, 4, 10, 15, 21]
    assert upkeep.for_a_new_mission(fight.mech("ada")).overcharges == 0


def test_l17_the_extra_action_may_come_before_a_full_one(fight):
    fight.do(upkeep.overcharge, "ada")
    fight.fire()
    fight.fire(manner="barrage")
    assert fight.refusal(movement.boost, "ada", 1) == "no-quick-action"


def test_l18_a_move_splits_around_actions_but_not_within_one(fight):
    fight.do(movement.move, "ada", 1)
    fight.fire(manner="barrage")
    assert fight.refusal(movement.move, "ada", 4) == "too-far"
    fight.do(movement.move, "ada", 3)
    assert fight.cannot_fire("blade", "follow-up") == "no-volley"
    assert fight.refusal(movement.move, "ada", 1) == "no-move-left"


def test_l19_engaging_one_of_equal_size_forfeits_the_rest_of_the_move(fight):
    fight.change_status("tor", size=0.5)
    fight.do(movement.move, "ada", 1, ["tor"])
    fight.do(movement.move, "ada", 1, ["rex"])
    assert [fight.is_engaged(key) for key in ("ada", "rex", "tor")] == [True, True, False]
    assert fight.refusal(movement.move, "ada", 1) == "no-move-left"


def test_l22_disengaging_ignores_engagement_and_provokes_nothing_for_this_turn(fight):
    fight.do(movement.disengage, "ada")
    fight.do(movement.move, "ada", 1, ["rex"])
    assert movement.movement_left(fight, "ada") == 3
    assert fight.cannot_fire("blade", "overwatch", by="rex", target="ada") == "disengaged"
    fight.pass_to("rex")
    assert fight.is_engaged("ada")


def test_l24_stabilizing_cools_or_spends_a_repair():
    fight = Arena(ada={"hp": 2, "heat": 4, "repairs": 1})
    fight.afflict("ada", "exposed", lasting=True)
    fight.do(upkeep.stabilize, "ada", "cool")
    assert (fight.mech("ada").heat, fight.mech("ada").hp, fight.conditions("ada")) == (0, 2, set())
    fight.pass_to("ada")
    fight.do(upkeep.stabilize, "ada", "repair")
    assert fight.mech("ada").hp == 10
    fight.pass_to("ada")
    assert fight.refusal(upkeep.stabilize, "ada", "repair") == "no-repairs"


def test_l26_a_boost_moves_again_and_some_gear_needs_one():
    fight = Arena(ada={"gear": (System("jets", "after-boost"),)})
    fight.do(movement.move, "ada", 4)
    assert fight.refusal(upkeep.use_gear, "ada", "jets") == "needs-boost"
    assert fight.refusal(movement.boost, "ada", 5) == "too-far"
    fight.do(movement.boost, "ada", 4)
    fight.do(upkeep.use_gear, "ada", "jets")


def test_l33_hiding_needs_cover_and_room(fight):
    assert fight.refusal(movement.hide, "ada", False) == "no-cover"
    fight.place("ada", ["rex"])
    assert fight.refusal(movement.hide, "ada", True) == "engaged"
    fight.place("ada", [])
    fight.afflict("ada", "invisible")
    fight.do(movement.hide, "ada", False)
    fight.do(movement.move, "ada", 1, ["rex"])
    assert not (fight.is_engaged("ada") or fight.is_engaged("rex") or fight.encounter.turn.stopped)


def test_l33_only_an_area_effect_reaches_the_hidden(fight):
    fight.afflict("rex", "hidden", lasting=True)
    assert fight.cannot_fire() == "target-hidden"
    fight.fire("mortar")
    assert fight.encounter.hits


@pytest.mark.parametrize(
    "giveaway",
    [
        lambda fight: fight.fire(),
        lambda fight: fight.do(movement.boost, "ada", 1),
        lambda fight: fight.do(budget.react, "ada", "brace"),
        lambda fight: fight.do(movement.lose_cover, "ada"),
    ],
)
def test_l33_hidden_ends_on_an_attack_a_boost_a_reaction_or_lost_cover(fight, giveaway):
    fight.do(movement.hide, "ada", True)
    giveaway(fight)
    assert not fight.has("ada", "hidden")


@pytest.mark.parametrize(("face", "hidden"), [(9, True), (10, False)])
def test_l34_a_search_is_systems_against_agility_within_sensors(face, hidden):
    fight = Arena(ada={"systems": 3}, rex={"agility": 1})
    fight.afflict("rex", "hidden", lasting=True)
    assert fight.refusal(movement.search, "ada", "rex", 11) == "beyond-sensors"
    fight.do(movement.search, "ada", "rex", 10, dice=[face, 12])
    assert fight.has("rex", "hidden") == hidden


def test_l36_a_unit_reacts_once_a_turn_and_with_each_reaction_once_a_round(fight):
    assert fight.refusal(damage.take_hit, "rex", brace=True) == "no-hit"
    fight.fire("blade", "overwatch", by="rex", target="ada")
    assert fight.refusal(budget.react, "rex", "brace") == "reacted-this-turn"
    fight.pass_to("bo")
    assert fight.cannot_fire("blade", "overwatch", by="rex", target="bo") == "reacted-this-round"
    fight.do(budget.react, "rex", "brace")


def test_l37_bracing_halves_everything_and_costs_most_of_the_next_turn(fight):
    fight.change(hits=(Hit("rex", 5, burn=3, heat=3),))
    assert fight.refusal(turns.end_turn, "ada") == "hit-waiting"
    fight.do(damage.take_hit, "rex", brace=True)
    assert (fight.mech("rex").hp, fight.mech("rex").burn, fight.mech("rex").heat) == (5, 2, 2)
    fight.fire(dice=[10, 4])
    assert fight.total == 6
    fight.pass_to("rex")
    assert fight.refusal(budget.react, "rex", "overwatch") == "braced"
    for rule, *more in ((movement.move, 1), (upkeep.overcharge,), (movement.disengage,)):
        assert fight.refusal(rule, "rex", *more) == "reeling"
    fight.fire(by="rex", target="ada")
    assert fight.refusal(movement.boost, "rex", 1) == "reeling"
    fight.pass_to("ada", dice=[10])
    assert not fight.conditions("rex")


def test_l38_overwatch_is_a_skirmish_on_the_mover_within_threat(fight):
    watch = {"manner": "overwatch", "by": "rex"}
    assert fight.cannot_fire(**watch, target="bo") == "no-trigger"
    assert fight.cannot_fire(**watch, target="ada", distance=2) == "beyond-threat"
    assert fight.cannot_fire("cannon", **watch, target="ada") == "superheavy"
    fight.fire("pistol", **watch, target="ada", distance=3)
    assert fight.encounter.hits == (Hit("ada", 1),)


def test_l39_free_actions_come_from_gear_and_protocols_switch_at_the_start():
    fight = Arena(ada={"gear": (System("flare", "free"), System("shield", "protocol"))})
    assert fight.refusal(upkeep.use_gear, "ada", "smoke") == "no-system"
    fight.do(upkeep.use_gear, "ada", "shield")
    fight.do(upkeep.use_gear, "ada", "flare")
    assert fight.mech("ada").gear[1].on
    assert fight.refusal(upkeep.use_gear, "ada", "shield") == "too-late-for-protocols"
    fight.do(movement.disengage, "ada")


@pytest.mark.parametrize(
    ("action", "full"),
    [(quick, False) for quick in ("prepare", "shut-down", "self-destruct", "eject", "quick-activation")]
    + [(full, True) for full in ("boot-up", "skill-check", "mount", "dismount", "full-activation")],
)
def test_l40_some_actions_only_cost(fight, action, full):
    fight.do(upkeep.pay_only, "ada", action)
    assert (fight.encounter.turn.full, len(fight.encounter.turn.quick)) == (full, 1 - full)


def test_l41_impaired_slowed_and_immobilized(fight):
    fight.afflict("ada", "impaired")
    fight.fire(dice=[10, 2])
    assert fight.total == 8
    fight.afflict("ada", "slowed")
    assert (fight.refusal(movement.boost, "ada", 1), movement.movement_left(fight, "ada")) == ("slowed", 4)
    fight.afflict("ada", "immobilized")
    assert fight.refusal(movement.move, "ada", 1) == "immobilized"


def test_l41_the_prone_are_slowed_and_easier_to_hit_and_stand_for_their_move(fight):
    fight.afflict("rex", "prone", lasting=True)
    fight.fire(dice=[5, 3])
    assert fight.total == 8
    fight.pass_to("rex")
    assert fight.refusal(movement.boost, "rex", 1) == "slowed"
    fight.do(movement.stand_up, "rex")
    assert (fight.conditions("rex"), fight.refusal(movement.move, "rex", 1)) == (set(), "no-move-left")


def test_l41_the_stunned_do_nothing_and_have_evasion_five(fight):
    fight.afflict("rex", "stunned")
    fight.fire(dice=[5])
    assert fight.noted("hit")
    assert fight.refusal(damage.take_hit, "rex", brace=True) == "stunned"
    fight.pass_to("rex")
    assert fight.refusal(movement.move, "rex", 1) == fight.cannot_fire(by="rex", target="ada") == "stunned"


@pytest.mark.parametrize(("face", "hits"), [(3, 0), (4, 1)])
def test_l41_half_of_attacks_miss_the_invisible(fight, face, hits):
    fight.afflict("rex", "invisible")
    fight.fire(dice=[19, face])
    assert len(fight.encounter.hits) == hits


def test_a_condition_from_ones_own_turn_lasts_through_the_next(fight):
    fight.afflict("ada", "impaired")
    fight.pass_to("ada")
    assert fight.has("ada", "impaired")
    fight.pass_to("rex")
    assert not fight.has("ada", "impaired")


def test_heat_resistance_halves_the_heat_of_an_overcharge():
    fight = Arena(ada={"heat_cap": 99, "overcharges": 2, "resists": ("heat",)})
    fight.do(upkeep.overcharge, "ada", dice=[5])
    assert fight.mech("ada").heat == 3
