import pytest

from insurgency.kits.combat import attacks, budget, damage, melee, movement, skills, tech
from insurgency.kits.combat.attacks import Aim
from insurgency.kits.combat.encounter import Hit
from insurgency.kits.combat.units import System, Weapon

from .arena import Arena

REX, BO = Aim("rex"), Aim("bo")


@pytest.fixture
def fight():
    return Arena()


def test_l8_an_attack_needs_sight_and_reach_and_meets_evasion(fight):
    assert fight.cannot_fire(blocked=True) == "no-sight"
    assert fight.cannot_fire(distance=11) == "beyond-range"
    assert fight.cannot_fire("blade", distance=2) == "beyond-threat"
    fight.fire(manner="barrage", dice=[7], distance=10)
    fight.fire("blade", "follow-up", dice=[8])
    assert fight.encounter.hits == (Hit("rex", 2),)


def test_l8_a_hit_brings_its_on_hit_effects():
    fight = Arena(ada={"weapons": (Weapon("net", heat=1, inflicts="slowed"),)})
    fight.fire("net", dice=[10, 4])
    fight.do(damage.take_hit, "rex")
    assert (fight.mech("rex").hp, fight.mech("rex").heat, fight.conditions("rex")) == (6, 1, {"slowed"})


def test_l9_l30_le3_cover_and_engagement_hinder_and_a_lock_on_helps():
    fight = Arena(ada={"attack": 1})
    fight.do(tech.use_option, "ada", "quick", REX, "lock-on")
    fight.place("ada", ["tor"])
    fight.fire(dice=[12, 3, 5], cover="hard", spend_lock=True)
    assert (fight.total, len(fight.noted("hit")), fight.conditions("rex")) == (8, 1, set())


def test_l9_cover_hinders_only_ranged_attacks(fight):
    fight.fire(manner="barrage", dice=[10, 1], cover="soft")
    fight.place("ada", ["rex"])
    fight.fire("blade", "follow-up", dice=[10], cover="hard")
    assert fight.total == 10


def test_l10_le4_a_critical_keeps_the_best_of_twice_the_dice():
    fight = Arena(ada={"attack": 2}, rex={"evasion": 10, "armor": 2})
    fight.fire("cannon", "barrage", dice=[19, 1, 6, 3, 4])
    assert fight.noted("critical")
    fight.do(damage.take_hit, "rex")
    assert fight.mech("rex").hp == 1


def test_l10_a_critical_must_also_hit():
    fight = Arena(rex={"evasion": 21})
    fight.fire(dice=[20])
    assert fight.noted("miss") and not fight.encounter.hits


def test_l12_bonus_damage_is_halved_among_several_targets(fight):
    both = [REX, Aim("tor")]
    assert fight.refusal(attacks.fire, "ada", "skirmish", "rifle", both) == "one-target"
    fight.do(attacks.fire, "ada", "barrage", "mortar", both, 5, dice=[10, 10])
    fight.fire(manner="follow-up", bonus=5)
    assert [hit.damage for hit in fight.encounter.hits] == [5, 5, 8]


def test_l20_a_barrage_fires_two_weapons_or_one_superheavy(fight):
    assert fight.cannot_fire("cannon") == "superheavy"
    fight.fire("blade", "barrage")
    assert fight.cannot_fire("blade", "follow-up") == "fired-already"
    assert fight.cannot_fire("cannon", "follow-up") == "superheavy"
    fight.fire("mortar", "follow-up", target="tor")
    assert fight.cannot_fire("rifle", "follow-up") == "no-further-weapon"
    fight.pass_to("ada")
    fight.fire("cannon", "barrage", dice=[10, 1, 1])
    assert fight.cannot_fire("rifle", "follow-up") == "no-further-weapon"


def test_l21_an_auxiliary_on_a_used_mount_fires_along_without_bonus_damage(fight):
    fight.fire()
    assert fight.cannot_fire("pistol", "follow-up", bonus=2) == "no-bonus-damage"
    fight.fire("pistol", "follow-up")
    fight.pass_to("ada")
    fight.fire("blade")
    assert fight.cannot_fire("pistol", "follow-up") == "no-further-weapon"


def test_l23_full_tech_is_two_options_which_may_repeat_or_one_of_its_own():
    fight = Arena(ada={"gear": (System("blackout", "full-tech"),)})
    assert fight.refusal(tech.use_option, "ada", "quick", REX, "system", "blackout") == "full-tech-only"
    fight.do(tech.use_option, "ada", "full", REX, "lock-on")
    fight.do(tech.use_option, "ada", "follow-up", Aim("tor"), "lock-on")
    assert fight.refusal(tech.use_option, "ada", "follow-up", BO, "bolster") == "no-second-option"
    fight.pass_to("ada")
    fight.do(tech.use_option, "ada", "full", REX, "system", "blackout")
    assert fight.refusal(tech.use_option, "ada", "follow-up", BO, "bolster") == "no-second-option"


def test_l25_an_improvised_attack_is_a_full_action_for_1d6_kinetic(fight):
    assert fight.refusal(attacks.improvise, "ada", Aim("rex", 2)) == "not-adjacent"
    fight.do(attacks.improvise, "ada", REX, dice=[10, 4])
    assert (fight.encounter.hits, fight.encounter.turn.full) == ((Hit("rex", 4, "kinetic"),), True)


def test_l27_quick_tech_needs_sensors_and_all_but_bolster_need_sight(fight):
    assert fight.refusal(tech.use_option, "ada", "quick", Aim("bo", 11), "bolster") == "beyond-sensors"
    unseen = Aim("rex", blocked=True)
    for option in ("lock-on", "invade", "scan"):
        assert fight.refusal(tech.use_option, "ada", "quick", unseen, option) == "no-sight"
    fight.do(tech.use_option, "ada", "quick", Aim("bo", blocked=True), "bolster")
    assert fight.refusal(tech.use_option, "ada", "quick", REX, "lock-on") == "same-quick-action"


def test_l28_a_bolster_helps_one_roll_does_not_stack_and_expires(fight):
    fight.do(tech.use_option, "ada", "full", BO, "bolster")
    fight.do(tech.use_option, "ada", "follow-up", BO, "bolster")
    assert fight.do(skills.save, "bo", "hull", dice=[5, 1, 5])
    assert not fight.do(skills.save, "bo", "hull", dice=[5])
    fight.pass_to("ada")
    fight.do(tech.use_option, "ada", "quick", BO, "bolster")
    fight.pass_to("bo")
    fight.pass_to("rex")
    assert not fight.conditions("bo")


def test_l29_a_scan_asks_one_question_of_a_character_or_an_object(fight):
    fight.do(tech.use_option, "ada", "full", REX, "scan", "secret")
    assert fight.noted("scan", "question") == ["secret"]
    fight.do(tech.use_option, "ada", "follow-up", Aim(""), "scan", "facts")
    assert fight.noted("scan-object")


def test_l30_any_attacker_may_spend_a_lock_on_or_leave_it(fight):
    assert fight.cannot_fire(spend_lock=True) == "no-lock"
    fight.do(tech.use_option, "ada", "quick", REX, "lock-on")
    fight.fire()
    fight.pass_to("bo")
    fight.fire(by="bo", dice=[4, 4], spend_lock=True)
    assert fight.noted("hit")


def test_l31_an_invasion_is_a_tech_attack_for_two_heat_and_fragment_signal():
    fight = Arena(ada={"tech_attack": 2}, rex={"e_defense": 12, "evasion": 2})
    fight.do(tech.use_option, "ada", "full", REX, "invade", dice=[9])
    fight.do(tech.use_option, "ada", "follow-up", REX, "invade", dice=[10])
    fight.do(damage.take_hit, "rex")
    assert (fight.mech("rex").heat, fight.conditions("rex")) == (2, {"impaired", "slowed"})
    assert not fight.encounter.hits


def test_l31_a_willing_ally_needs_no_roll_and_takes_no_heat(fight):
    assert fight.refusal(tech.use_option, "ada", "quick", REX, "invade", willing=True) == "not-an-ally"
    fight.do(tech.use_option, "ada", "quick", BO, "invade", willing=True)
    assert (fight.mech("bo").heat, fight.conditions("bo")) == (0, {"impaired", "slowed"})


def test_l32_a_ram_knocks_down_or_back_one_that_is_no_larger(fight):
    fight.change_status("tor", size=2)
    assert fight.refusal(melee.ram, "ada", Aim("tor"), "prone") == "too-large"
    fight.place("ada", ["rex"])
    fight.do(melee.ram, "ada", REX, "knockback", dice=[10])
    assert not (fight.is_engaged("ada") or fight.conditions("rex"))
    fight.pass_to("ada")
    fight.do(melee.ram, "ada", REX, "prone", dice=[10])
    assert fight.conditions("rex") == {"prone"}


def test_l35_the_smaller_in_a_grapple_is_held_and_moves_with_the_larger(fight):
    fight.change_status("ada", size=2)
    fight.do(melee.grapple, "ada", REX, dice=[10])
    assert fight.has("rex", "immobilized") and not fight.has("ada", "immobilized")
    assert (
        fight.refusal(movement.boost, "ada", 1) == fight.refusal(budget.react, "rex", "brace") == "grappling"
    )
    fight.do(movement.move, "ada", 2)
    assert fight.is_engaged("rex")
    fight.do(melee.release, "ada")
    assert not fight.has("rex", "immobilized")


def test_l35_a_hull_contest_picks_the_larger_of_equals_and_frees_the_defender(fight):
    fight.do(melee.grapple, "ada", REX, dice=[10, 5, 6])
    assert fight.has("ada", "immobilized")
    fight.pass_to("rex")
    fight.do(melee.break_free, "rex", dice=[4, 5])
    assert fight.encounter.grapples
    fight.pass_to("rex")
    fight.do(melee.break_free, "rex", dice=[5, 5])
    assert not fight.encounter.grapples


def test_l35_a_grapple_ends_when_the_two_are_parted_and_a_miss_begins_none(fight):
    fight.do(melee.grapple, "ada", REX, dice=[2, 20, 1])
    assert not (fight.encounter.grapples or fight.noted("contest"))
    fight.pass_to("ada")
    fight.do(melee.grapple, "ada", REX, dice=[10, 20, 1])
    fight.do(melee.ram, "ada", REX, "knockback", dice=[10])
    assert not fight.encounter.grapples


def test_l20_a_reaction_does_not_take_away_a_barrages_second_weapon(fight):
    fight.fire("blade", "barrage")
    fight.fire(manner="overwatch", by="tor", target="ada")
    fight.fire("mortar", "follow-up")
    fight.fire("pistol", "follow-up", by="tor", target="ada")
    assert len(fight.encounter.hits) == 4
