from operations.features.missions.reading.highlights import highlights

from .playing import act, meet_vixen, state, to_the_mission, with_dice


def told(table, **options):
    return highlights(table.campaign.events.all(), 1, **options)


def test_the_weightiest_moments_are_told_in_their_order_and_outlast_the_round(fight):
    assert told(fight) == []
    act(fight, "player", "skirmish", "u1", **with_dice(d20_1=20, damage_1=4, critical_1=1))
    act(fight, "gm", "take-hit", "u2")
    act(fight, "gm", "harm", "u2", amount=99, harm="energy")
    fight.play_round()
    assert told(fight) == ["Vixen landed a critical hit on Gate Ox.", "Gate Ox was destroyed."]
    assert told(fight, most=1) == ["Gate Ox was destroyed."]


def test_nothing_secret_or_undone_is_a_highlight(scene):
    act(scene, "gm", "wearer", "u2", hit_points=1)
    act(scene, "gm", "blow", "u2", damage=1)
    act(scene, "gm", "harm", "u2", amount=99, harm="energy")
    scene.post("gm", "mission-undo", length=len(state(scene).log))
    assert told(scene) == []


def roll_sixes(table, attribute):
    act(table, "player", "pool", "u1", skill=attribute, **with_dice(base_1="666"))


def test_a_roll_before_the_seal_is_no_highlight_of_the_mission(planning):
    roll_sixes(meet_vixen(planning), "wits")
    roll_sixes(to_the_mission(planning), "agility")
    planning.play_round()
    assert told(planning) == ["Vixen rolled 3 successes on Agility."]


def test_a_roll_after_the_outcome_is_no_highlight_though_there_was_no_table_to_clear(mission):
    mission.mission()
    roll_sixes(meet_vixen(mission), "wits")
    mission.play_round()
    assert told(mission) == []
