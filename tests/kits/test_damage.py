import pytest

from insurgency.kits.combat import damage, turns, upkeep
from insurgency.kits.combat.encounter import Hit
from insurgency.kits.combat.units import System

from .arena import Arena


def struck(hit, dice=(), **mech):
    fight = Arena(rex=mech)
    fight.do(damage.suffer, hit, dice=dice)
    return fight


def test_l11_le5_damage_is_doubled_then_armoured_then_resisted():
    fight = Arena(rex={"armor": 1, "resists": ("kinetic",)})
    fight.afflict("rex", "exposed")
    fight.do(damage.suffer, Hit("rex", 5))
    steps = [
        (note.code, note.about["amount"]) for note in fight.recorder.notes if note.code.startswith("step")
    ]
    assert steps == [("step-rolled", 5), ("step-exposed", 10), ("step-armor", 9), ("step-resisted", 5)]
    assert fight.mech("rex").hp == 5


def test_l11_armor_stops_at_zero_and_piercing_or_burn_skip_it():
    hits = (Hit("rex", 2), Hit("rex", 2, piercing=True), Hit("rex", burn=2))
    assert [struck(hit, armor=3).mech("rex").hp for hit in hits] == [10, 8, 8]


def test_l11_resistance_never_stacks_and_burn_and_heat_are_never_doubled():
    fight = Arena(rex={"resists": ("energy",)})
    fight.do(damage.suffer, Hit("rex", 8, "energy"), braced=True)
    fight.afflict("rex", "exposed")
    fight.do(damage.suffer, Hit("rex", burn=1, heat=2))
    assert (fight.mech("rex").hp, fight.mech("rex").heat) == (5, 2)


@pytest.mark.parametrize(("face", "hp", "total"), [(9, 2, 5), (10, 7, 0)])
def test_l13_le6_burn_hits_at_once_and_again_unless_engineering_clears_it(face, hp, total):
    fight = struck(Hit("rex", burn=3), armor=2, burn=2)
    fight.pass_to("rex")
    fight.do(turns.end_turn, "rex", dice=[face])
    assert (fight.mech("rex").hp, fight.mech("rex").burn) == (hp, total)


def test_l13_the_total_counts_burn_after_resistance_and_its_repeat_is_not_reduced():
    fight = struck(Hit("rex", burn=5), resists=("burn",))
    fight.pass_to("rex")
    fight.do(turns.end_turn, "rex", dice=[1])
    assert fight.mech("rex").hp == 4


def test_l14_heat_skips_armor_and_hp():
    mech = struck(Hit("rex", heat=5), armor=4).mech("rex")
    assert (mech.heat, mech.hp, mech.stress) == (5, 10, 4)


def test_l14_le7_reaching_heat_cap_forces_a_check():
    fight = Arena(ada={"heat": 4, "overcharges": 1})
    fight.do(upkeep.overcharge, "ada", dice=[2, 3])
    assert (fight.mech("ada").heat, fight.mech("ada").stress, fight.conditions("ada")) == (0, 3, {"exposed"})


def test_l15_le8_lost_structure_refills_hp_and_rolls_a_die_for_each_point_missing():
    fight = struck(Hit("rex", 7), [5, 6], hp=3, structure=3)
    assert (fight.mech("rex").hp, fight.mech("rex").structure, fight.conditions("rex")) == (
        6,
        2,
        {"impaired"},
    )


def test_l15_one_blow_can_take_several_points():
    mech = struck(Hit("rex", 20, heat=13), [5, 5, 5, 6, 6, 6]).mech("rex")
    assert (mech.structure, mech.hp, mech.stress, mech.heat) == (2, 10, 2, 1)


@pytest.mark.parametrize(
    ("structure", "dice", "result"),
    [
        (4, [1], {"stunned"}),
        (3, [1, 4, 10], {"stunned"}),
        (3, [1, 4, 9], "destroyed"),
        (3, [1, 1], "destroyed"),
        (2, [1, 6, 6], "destroyed"),
        (2, [5, 6, 6], {"impaired"}),
        (1, [], "destroyed"),
    ],
)
def test_l15_the_structure_table(structure, dice, result):
    fight = struck(Hit("rex", 10), dice, structure=structure)
    assert ("destroyed" if fight.status("rex").destroyed else fight.conditions("rex")) == result


def test_l15_a_middling_roll_costs_a_mount_or_a_system():
    fight = struck(Hit("rex", 20), [2, 3, 4, 6, 4], gear=(System("winch"),))
    fight.do(turns.end_turn, "ada")
    assert fight.refusal(turns.begin_turn, "rex") == "part-owed"
    assert fight.refusal(damage.give_up, "rex", "9") == "nothing-owed"
    fight.do(damage.give_up, "rex", "1")
    fight.do(damage.give_up, "rex", "winch")
    fight.do(turns.begin_turn, "rex")
    mech = fight.mech("rex")
    assert [each.name for each in (*mech.weapons, *mech.gear) if each.destroyed] == [
        "rifle",
        "pistol",
        "winch",
    ]
    assert fight.cannot_fire(by="rex", target="ada") == "no-weapon"


@pytest.mark.parametrize(
    ("stress", "dice", "conditions", "turns_left"),
    [
        (4, [5], {"impaired"}, None),
        (4, [1], {"exposed"}, None),
        (3, [1, 4, 10], {"exposed"}, None),
        (3, [1, 4, 9, 3], set(), 3),
        (3, [1, 1], set(), 1),
        (2, [1, 6, 6], set(), 1),
        (1, [], set(), 1),
    ],
)
def test_l15_the_stress_table(stress, dice, conditions, turns_left):
    fight = struck(Hit("rex", heat=6), dice, stress=stress)
    assert fight.conditions("rex") == conditions
    taken = 0
    while taken < 8 and not fight.status("rex").destroyed:
        fight.pass_to("rex")
        fight.pass_to("ada")
        taken += 1
    assert taken == (turns_left or 8)


def test_l15_a_mech_with_no_stress_left_cannot_overheat_unharmed():
    assert struck(Hit("rex", heat=6), stress=0).mech("rex").meltdown == 1
