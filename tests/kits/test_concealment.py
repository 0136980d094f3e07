import pytest

from insurgency.kits import concealment as kit
from insurgency.kits.concealment import Sightline, Sky, Stance, Traits

from .arena import refused


def reckon(**facts):
    parts = (Sky, Sightline, Traits, Stance)
    return kit.reckon(
        *(
            part(
                **{
                    k: v
                    for k, v in facts.items()
                    if k in part.__struct_fields__ and (part, k) != (Traits, "smoke")
                }
            )
            for part in parts
        )
    )


def total(**facts):
    return reckon(**facts).total


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"terrain": 1, "token": True, "low_profile": True}, 4),
        ({"stealth": 2}, 0),
        ({"light": "night", "stealth": 2}, 3),
        ({"light": "night", "terrain": 2, "token": True, "speed": "combat", "smoke": 3}, 6),
        ({"light": "night", "terrain": 2, "stealth": 1, "lit": True}, 3),
        ({"light": "dusk", "terrain": 1, "stealth": 1, "sensor_profile": 2}, 3),
        ({"light": "dusk", "terrain": 1, "stealth": 1, "sensor_profile": 2, "active_lock": True}, 1),
        ({"fog": True, "storm": True, "distance": 17, "fired_mb": True}, 2),
        ({"terrain": 1, "smoke": 4}, 3),
    ],
    ids=["he1", "he2", "he3", "he4", "he5", "he6", "he6-active", "he7", "he8"],
)
def test_the_worked_examples_come_out(facts, expected):
    assert total(**facts) == expected


def test_h1_hiding_needs_terrain_and_the_present_speed_sets_its_bonus():
    with refused("no-terrain"):
        kit.hide(Stance(), False)
    with refused("top-speed"):
        kit.hide(Stance("top"), True)
    hidden = kit.hide(Stance(), True)
    moves = (("combat", False), ("top", False), ("combat", True))
    assert [kit.move(hidden, *move, hull_down=False).token for move in moves] == [True, False, False]
    assert [total(token=True, speed=speed) for speed in ("stationary", "combat")] == [2, 1]


def test_h2_he8_a_designator_holds_up_to_its_rating_and_gains_nothing_from_a_sensor_profile():
    found = reckon(terrain=1, smoke=4, sensor_profile=2, active_lock=True)
    assert [found.designated_by(rating) for rating in (3, 2, None)] == [True, False, False]


def test_h3_smoke_has_its_uses_and_range_and_clears_with_the_round():
    with refused("smoke-too-far"):
        kit.lay_smoke(Traits(smoke=1), Stance(), 6.5)
    traits, stance = kit.lay_smoke(Traits(smoke=1), Stance(), 6)
    assert (stance.clouds, kit.end_round(stance).clouds) == (1, 0)
    with refused("no-smoke"):
        kit.lay_smoke(traits, stance, 1)


def test_h4_stealth_needs_poor_light_or_some_concealment():
    cases = ({}, {"light": "dawn"}, {"smoke": 2}, {"fog": True, "distance": 5})
    assert [total(stealth=2, **case) for case in cases] == [0, 3, 3, 0]


def test_h5_a_searchlight_makes_night_day_for_its_targets_and_its_bearer_until_the_round_ends():
    for how in ("in_beam", "lit", "shining"):
        assert total(light="night", stealth=2, **{how: True}) == 0
    assert total(light="dusk", lit=True) == 1
    with refused("not-night"):
        kit.shine(Sky("dusk"), Traits(searchlight=True), Stance())
    with refused("no-searchlight"):
        kit.shine(Sky("night"), Traits(), Stance())
    assert kit.end_round(Stance(token=True, shining=True, lit=True)) == Stance(token=True)


def test_h6_a_sensor_profile_counts_against_active_locks_and_nets_out_with_stealth():
    assert [total(terrain=1, stealth=2, sensor_profile=2, active_lock=lock) for lock in (False, True)] == [
        3,
        1,
    ]


def test_h7_low_profile_helps_while_hidden_and_gives_cover_hull_down():
    found = reckon(low_profile=True, hull_down=True)
    assert (found.total, found.cover, total(low_profile=True, token=True)) == (0, 1, 3)


def test_h8_twilight_adds_one_and_night_doubles_only_the_terrain():
    assert [total(light=light, terrain=3) for light in ("day", "dawn", "dusk", "night")] == [3, 4, 4, 6]
    assert (total(light="night"), total(light="night", terrain=1, token=True)) == (1, 4)


def test_h9_each_kind_of_weather_adds_one_for_six_inches():
    assert [total(distance=12, fog=fog, storm=storm) for fog, storm in ((1, 0), (0, 1), (1, 1))] == [2, 2, 4]


def test_h10_firing_an_mb_weapon_costs_one_for_each_kind_of_weather_until_the_round_ends():
    assert [total(terrain=3, fired_mb=True, fog=f, storm=s) for f, s in ((0, 0), (1, 0), (1, 1))] == [3, 2, 1]
    assert not kit.end_round(Stance(fired_mb=True)).fired_mb


def test_h11_only_complete_stretches_count():
    assert (total(smoke=3.9), total(fog=True, storm=True, distance=11.9)) == (1, 2)


def test_h12_the_lines_come_in_order_and_add_up_to_no_less_than_zero():
    found = reckon(fog=True, distance=6, stealth=1, sensor_profile=3, active_lock=True, fired_mb=True)
    assert list(found.terms.items()) == [
        ("terrain", 0),
        ("fog", 1),
        ("stealth", 1),
        ("sensor-profile", -3),
        ("fired-mb", -1),
        ("minimum", 2),
    ]
    assert found.total == 0
