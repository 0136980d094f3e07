from insurgency.kits import armour as kit
from insurgency.kits.armour import ARMOURS, Armour, Blow, Boon, Wearer
from insurgency.kits.steps import StepRecorder

from .arena import Queue, refused


def wearing(name, **more):
    return Wearer(armour=ARMOURS[name], **more)


def cost(wearer, damage, **blow):
    wound = kit.wound(wearer, Blow(damage, **blow))
    return wound.hit_points, wound.slots


def test_d1_evasion_decides_whether_a_hit_lands_and_a_feature_counts_while_worn():
    wearer = wearing("gambeson")
    assert [cost(wearer, 7, attack=total)[0] for total in (10, 11)] == [0, 2]
    assert kit.equip(wearer, None).evasion == 10


def test_d2_armour_cannot_be_of_a_higher_tier_than_its_wearer():
    assert [Wearer(level).tier for level in range(1, 11)] == [1, 2, 2, 2, 3, 3, 3, 4, 4, 4]
    fine = Armour("Fine mail", 9, 20, 5, tier=2)
    with refused("tier-too-high"):
        kit.equip(Wearer(), fine)
    assert kit.equip(wearing("leather", level=2), fine).score == 5


def test_d3_thresholds_rise_with_each_level_up_to_the_tenth():
    assert kit.level_up(wearing("leather")).thresholds == (8, 15)
    with refused("highest-level"):
        kit.level_up(Wearer(10))


def test_d4_de1_damage_marks_by_its_threshold():
    rogue = wearing("gambeson", base_evasion=kit.STARTING_EVASION["rogue"])
    assert (rogue.thresholds, rogue.evasion) == ((6, 12), 13)
    assert [cost(rogue, damage)[0] for damage in (0, 5, 6, 11, 12)] == [0, 1, 2, 2, 3]


def test_d5_de5_the_unarmoured_have_only_their_level_and_temporary_slots():
    bare = Wearer(permanent=2)
    assert (bare.thresholds, bare.score, [cost(bare, damage)[0] for damage in (1, 2)]) == ((1, 2), 0, [2, 3])
    assert kit.grant(bare, Boon("Ward", 2)).score == 2


def test_d6_de6_the_score_stops_at_twelve():
    wearer = kit.grant(wearing("full-plate", permanent=6), Boon("Ward", 3))
    assert (wearer.score, wearer.boon_slots, wearer.free_slots) == (12, [2], 12)


def test_d7_de2_a_free_slot_drops_one_step():
    assert (wearing("chainmail").thresholds, cost(wearing("chainmail"), 16, slots=1)) == ((8, 16), (2, 1))
    assert cost(wearing("chainmail", marked=4), 16, slots=1) == (3, 0)
    assert cost(wearing("chainmail"), 0, slots=1) == (0, 0)
    assert cost(wearing("chainmail", slots_a_hit=2), 16, slots=2) == (1, 2)
    with refused("too-many-slots"):
        cost(wearing("chainmail"), 16, slots=2)


def test_d8_temporary_slots_are_marked_first_and_take_their_marks_with_them():
    wearer = kit.grant(wearing("leather"), Boon("Ward", 1))
    for _ in range(2):
        wearer = kit.suffer(wearer, kit.wound(wearer, Blow(7, slots=1)))
    assert (wearer.boons[0].marked, wearer.marked, wearer.hit_points_marked) == (1, 1, 2)
    after = kit.lapse(wearer, "Ward")
    assert (after.score, after.free_slots) == (3, 2)


def test_d9_de3_resistance_halves_upwards_before_the_thresholds():
    wound = kit.wound(wearing("leather"), Blow(13, resistant=True, slots=1))
    assert (wound.damage, wound.severity, wound.hit_points, wound.slots) == (7, 2, 1, 1)


def test_d10_de4_direct_damage_allows_no_slot_but_is_still_resisted():
    assert cost(wearing("leather"), 14, direct=True, slots=1) == (3, 0)
    assert cost(wearing("leather"), 14, direct=True, resistant=True) == (2, 0)


def test_d11_de7_a_short_rest_clears_a_d4_and_the_repairers_tier_and_a_long_one_all():
    dented = wearing("chainmail", marked=4)
    assert [
        kit.repair(dented, Wearer(2), "short", StepRecorder(Queue(face)))[0].marked for face in (1, 4)
    ] == [
        1,
        0,
    ]
    assert kit.repair(dented, Wearer(), "long", StepRecorder(Queue()))[0].marked == 0
    assert kit.equip(kit.equip(dented, None), ARMOURS["chainmail"]).free_slots == 0


def test_d12_classes_have_their_starting_evasion():
    assert kit.STARTING_EVASION == {"ranger": 12, "rogue": 12, "guardian": 9, "seraph": 9}


def test_d13_the_listed_armours():
    listed = {
        name: (*wearing(name).thresholds, wearing(name).score, wearing(name).evasion) for name in ARMOURS
    }
    assert listed == {
        "gambeson": (6, 12, 3, 11),
        "leather": (7, 14, 3, 10),
        "chainmail": (8, 16, 4, 9),
        "full-plate": (9, 18, 4, 8),
        "robes": (5, 11, 2, 10),
    }
    assert ARMOURS["full-plate"].agility == -1


def test_d13_de8_robes_add_spellcast_to_both_thresholds():
    mage = wearing("robes", level=3, spellcast=2)
    assert (mage.thresholds, cost(mage, 8, slots=1)) == ((9, 15), (0, 1))
