from fractions import Fraction
from itertools import product

import pytest

from insurgency.kits import pools
from insurgency.kits.pools import Character, Gear, chance, pool_of
from insurgency.kits.steps import Handful, StepRecorder
from insurgency.rules import Refusal, ScriptedDice

FACES = range(1, 7)


def showing(**faces):
    return StepRecorder(ScriptedDice({f"{colour}/1": each for colour, each in faces.items()}))


def falls(colours):
    return [list(zip(colours, faces, strict=True)) for faces in product(FACES, repeat=len(colours))]


def net(dice):
    return sum(-1 if colour == "negative" else 1 for colour, face in dice if face == 6)


def pushes(dice):
    """Every way that a push can fall, worked out without the kit."""
    kept = [
        (colour, face) for colour, face in dice if face == 6 or (face == 1 and colour in ("base", "gear"))
    ]
    return [kept + again for again in falls([colour for colour, face in dice if (colour, face) not in kept])]


def mean(values):
    return sum(values, Fraction(0)) / len(values)


def test_y3_a_modifier_changes_the_skill_dice_and_below_zero_brings_negative_ones():
    assert pool_of(3, 2, 1, modifier=1) == {"base": 3, "skill": 3, "gear": 1}
    assert pool_of(3, 2, modifier=-2) == {"base": 3}
    assert pool_of(3, 2, modifier=-4) == {"base": 3, "negative": 2}


def test_ye1_ye2_the_chances_are_exact():
    assert [str(chance(pool_of(3, 2), pushing=push)) for push in (False, True)] == [
        "4651/7776",
        "6185147/7558272",
    ]
    assert [str(chance(pool_of(1), pushing=push)) for push in (False, True)] == ["1/6", "5/18"]


@pytest.mark.parametrize("needed", [1, 2])
@pytest.mark.parametrize(
    "dice", [(0, 0, 0, 0), (1, 1, 1, 0), (1, 0, 0, 2), (2, 0, 0, -1), (1, 1, 1, -2), (1, 0, 0, -2)]
)
def test_y8_the_chances_are_those_of_counting_every_fall(dice, needed):
    pool = pool_of(*dice)
    firsts = falls([colour for colour, count in pool.items() for _ in range(count)])
    assert chance(pool, needed) == mean([net(first) >= needed for first in firsts])
    pushed = [
        net(first) >= needed or mean([net(last) >= needed for last in pushes(first)]) for first in firsts
    ]
    assert chance(pool, needed, pushing=True) == mean(pushed)


def test_a_pushs_chance_and_cost_are_those_of_counting_every_fall():
    faces = {"base": (1, 3, 4), "gear": (6, 2), "negative": (6, 1)}
    throw = tuple(Handful(*each) for each in faces.items())
    lasts = pushes([(colour, face) for colour in faces for face in faces[colour]])
    ones = [last.count(("base", 1)) for last in lasts]
    assert pools.push_chance(throw, 1) == mean([net(last) >= 1 for last in lasts])
    assert pools.likely_ones(throw, "base") == mean(ones)
    assert pools.chance_of_ones(throw, "base", 3) == mean([each >= 3 for each in ones])


def test_ye3_a_push_keeps_ones_and_sixes_and_costs_the_ones_of_both_rolls():
    first = pools.roll(showing(base=(1, 6, 3), skill=(1, 4), gear=(1, 2)), pool_of(3, 2, 2))
    pushed = pools.push(showing(base=(1,), skill=(6, 1), gear=(5,)), first)
    paid = pools.pay(Character(gear=(Gear("Knife", 2),)), "agility", "Knife", pushed)
    assert (pools.successes(pushed), paid.now("agility"), paid.feral, paid.bonus("Knife")) == (2, 1, 2, 1)


def test_ye4_a_negative_six_cancels_a_success():
    assert pools.successes(pools.roll(showing(base=(6, 2), negative=(6,)), pool_of(2, 1, modifier=-2))) == 0


def test_y6_nothing_falls_below_zero_and_an_attribute_at_zero_breaks():
    ones = (Handful("base", (1, 1, 1)), Handful("gear", (1, 1)))
    paid = pools.pay(Character(wits=2, gear=(Gear("Knife"),), feral=98), "wits", "Knife", ones)
    assert (paid.lost, paid.gear[0].wear, paid.feral) == ({"wits": 2}, 1, 99)
    with pytest.raises(Refusal, match="broken"):
        paid.require_unbroken()


def test_y7_the_other_sides_sixes_cancel():
    assert [pools.successes((Handful("base", (6, 6, 2)),), against) for against in range(4)] == [2, 1, 0, 0]
