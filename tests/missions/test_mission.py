import re
from pathlib import Path
from random import Random

import pytest

from insurgency.paths import ROOT
from operations.features.checking.fairness.verification import verify
from operations.features.missions import services
from operations.features.missions.actions import ACTIONS
from operations.features.missions.actions.base import Actor
from operations.features.missions.words.notes import NOTES
from operations.features.missions.words.refusals import REFUSALS
from tests.archive.saga import exported, imported, seated
from tests.corrections.support import undo
from tests.support.cast import signed_in
from tests.support.pages import soup_of, text_of

from .playing import act, attempt, opened, send, state, to_the_mission, with_dice


def page(table, role="player", **query):
    return text_of(table.get(role, "mission", **query))


def take_back(table, role="gm", length=None):
    length = len(state(table).log) if length is None else length
    return table.post(role, "mission-undo", length=length)


def test_the_briefing_has_what_the_gm_chooses_to_tell_and_no_more(mission):
    for part in ("Sabotage · Rabbit", "Defiant", "At dusk"):
        assert part in page(mission)
    assert "Patrol" in page(mission, "gm") and "Patrol" not in page(mission)
    act(mission, "gm", "tell", told="Boots on the <b>path</b>")
    assert "Boots on the <b>path</b>" in page(mission)


def test_a_group_without_kits_sees_none_of_them(mission):
    act(mission, "gm", "kits", kits=[])
    mission.play_round()
    assert not re.search("kit|character|armour|encounter", page(mission), re.I)
    assert "That kit is not turned on" in text_of(attempt(mission, "player", "add-character", name="Vixen"))


def test_notes_and_rolls_are_shared_and_join_the_chronicle(mission):
    act(mission, "player", "note", text="We wait for dark.")
    act(mission, "gm", "roll", notation="2W6 + 1", text="Weather", **with_dice(plain_1="35"))
    act(mission, "player", "roll", notation="d20")
    assert "We wait for dark." in page(mission, "gm")
    chronicle = text_of(mission.get("spectator", "chronicle"))
    assert "Weather: 2d6+1 comes to 9. [3, 5]" in chronicle
    assert re.search(r"1d20 comes to (\d+)\. \[\1\]", chronicle)


@pytest.mark.parametrize("notation", ["", "six", "51d6", "2d1", "2d101", "0d6"])
def test_bad_dice_get_their_reason(mission, notation):
    response = attempt(mission, "player", "roll", notation=notation)
    assert (response.status_code, state(mission).log) == (422, [])
    assert soup_of(response).select(".errorlist")


def test_real_dice_are_asked_for_until_all_are_there(fight):
    def fire(**faces):
        response = attempt(fight, "player", "skirmish", "u1", accuracy=1, **with_dice(**faces))
        return [field["name"] for field in soup_of(response).select("[name^=die-]")], text_of(response)

    steps = len(state(fight).log)
    assert fire()[0] == ["die-d20-1", "die-edge-1", "die-damage-1"]
    assert "Type 1 number from 1 to 20" in fire(d20_1=21, edge_1=1, damage_1=2)[1]
    assert fire(d20_1=19, edge_1=1, damage_1=2)[0][-1] == "die-critical-1"
    assert len(state(fight).log) == steps
    fire(d20_1=19, edge_1=1, damage_1=2, critical_1=5)
    assert state(fight).stage.encounter.hits[0].damage == 7


def test_players_act_only_for_their_own_characters_and_the_gm_for_all(fight):
    fight.clients["paul"] = signed_in("paul")
    for role, do, unit in (("paul", "end-turn", "u1"), ("player", "harm", "u2"), ("player", "mech", "u2")):
        assert "only for your own characters" in text_of(attempt(fight, role, do, unit))
    for do in ("add-enemy", "end-encounter", "kits", "tell", "remove", "state"):
        assert "for the GM to do" in text_of(attempt(fight, "player", do, "u1"))
    assert "for another seat" in text_of(take_back(fight, "player"))
    act(fight, "gm", "end-turn", "u1")


def test_an_illegal_action_is_explained_before_and_after_and_changes_nothing(fight):
    act(fight, "player", "boost", "u1")
    assert re.search(r"Barrage[^.]*: A turn has one full action", page(fight))
    before = state(fight)
    assert "A turn has one full action" in text_of(attempt(fight, "player", "barrage", "u1"))
    assert "Distance: The target is beyond the weapon's Range of 10" in text_of(
        attempt(fight, "player", "skirmish", "u1", distance=11)
    )
    assert "HP: 11 is above its maximum of 10" in text_of(attempt(fight, "gm", "mech", "u1", hp=11))
    assert state(fight) == before


def test_an_enemys_numbers_stay_secret_until_scanned(fight):
    act(fight, "player", "skirmish", "u1", **with_dice(d20_1=15, damage_1=4))
    act(fight, "gm", "take-hit", "u2")
    assert "Less 2 Armor: 4. Gate Ox, HP: 16 → 12." in page(fight, "gm", unit="u2")
    seen = page(fight, unit="u2") + text_of(fight.get("player", "chronicle"))
    assert "Gate Ox takes the hit" in seen
    assert not re.search("Less 2|/16|Evasion 6|Pile driver|vents", seen)
    act(fight, "player", "quick-tech", "u1", option="scan/stats")
    assert re.search("HP 12/16.*Pile driver", page(fight, unit="u2"))
    assert "vents" not in page(fight, unit="u2")


def test_a_scan_gives_up_one_secret_at_a_time(fight):
    act(fight, "gm", "describe", "u2", secrets="It fears water.\nIt is hollow.")
    act(fight, "player", "full-tech", "u1", option="scan/secret")
    assert "It fears water." in page(fight) and "hollow" not in page(fight)
    act(fight, "player", "second-tech", "u1", option="scan/facts")
    assert "It stands where nobody may pass." in page(fight)


def test_a_sight_line_leaves_out_traits_that_are_not_known(scene):
    act(scene, "gm", "sky", light="night")
    act(scene, "gm", "traits", "u2", stealth=3)
    act(scene, "player", "traits", "u1", designator=4)
    look = {"do": "sight", "unit": "u1", "preview": 1, "target": "u2", "terrain": 2}
    assert re.search("Concealment 4 This leaves out.*Designator 4 holds", page(scene, **look))
    assert re.search(r"Stealth \+3 Concealment 7 Designator 4 does not hold", page(scene, "gm", **look))


def test_the_fights_round_also_ends_the_effects_of_concealment(fight):
    act(fight, "player", "fire-mb", "u1")
    act(fight, "player", "end-turn", "u1")
    act(fight, "gm", "begin-turn", "u2")
    assert state(fight).units["u1"].stance.fired_mb
    act(fight, "gm", "end-turn", "u2")
    assert not state(fight).units["u1"].stance.fired_mb


def test_a_character_repairs_an_allys_armour_of_the_groups_own_design(scene):
    act(scene, "player", "design", name="Bark", major=4, severe=9, score=5)
    act(scene, "gm", "add-character", name="Brock", owner=scene.paul.number)
    act(scene, "gm", "equip", "u3", armour="own/Bark")
    act(scene, "gm", "wearer", "u3", marked=5, starting="guardian")
    act(scene, "player", "repair", "u1", target="u3", **with_dice(repair_1=2))
    assert "Armour Bark Level 1 Evasion 9 Major/Severe 5/10 Free slots 3/5" in page(scene, unit="u3")


def test_two_people_who_act_from_the_same_page_both_count(scene):
    sheet, blow = opened(scene, "gm", "mech", "u1"), opened(scene, "player", "harm", "u1")
    notes = {role: opened(scene, role, "note") for role in ("gm", "player")}
    send(scene, "player", blow, amount=3)
    send(scene, "gm", sheet, armor=2)
    for role, form in notes.items():
        send(scene, role, form, text=f"From the {role}")
    mech = state(scene).sheet("u1").mech
    assert (mech.hp, mech.armor) == (7, 2)
    assert "From the gm" in page(scene) and "From the player" in page(scene)


def test_a_double_tap_counts_once(scene):
    blow = opened(scene, "player", "harm", "u1")
    send(scene, "player", blow, amount=3)
    assert send(scene, "player", blow, amount=3).status_code == 302
    assert state(scene).sheet("u1").mech.hp == 7


def test_the_gm_takes_back_step_after_step_but_none_unseen(fight):
    def pieces():
        now = state(fight)
        return now.units, now.dossiers, now.stage

    earlier = [pieces()]
    act(fight, "gm", "harm", "u2", amount=5)
    earlier.append(pieces())
    act(fight, "gm", "mech", "u2", armor=9)
    earlier.append(pieces())
    act(fight, "gm", "remove", "u1")
    assert "Something has happened meanwhile" in text_of(take_back(fight, length=3))
    for expected in reversed(earlier):
        take_back(fight)
        assert pieces() == expected
    assert page(fight).count("is taken back") == 2 + 1  # The newest entry also stands above the sheet.


def test_characters_and_their_gear_last_and_the_enemy_does_not(fight):
    act(fight, "player", "describe", "u1", gear="A coil of rope")
    act(fight, "player", "overcharge", "u1")
    fight.play_round()
    act(fight, "gm", "add-enemy", machine="kestrel")
    now = state(to_the_mission(fight))
    assert [unit.name for unit in now.units.values()] == ["Vixen", "Kestrel Drone"]
    sheet = now.sheet("u1")
    assert (sheet.gear, sheet.mech.weapons[0].name) == ("A coil of rope", "Rifle")
    assert (sheet.mech.heat, sheet.mech.overcharges, now.stage.encounter.round) == (1, 0, 0)


def test_undoing_the_outcome_brings_the_scene_back(fight):
    before = state(fight)
    fight.mission()
    assert list(state(fight).units) == ["u1"]
    undo(fight)
    assert (state(fight).units, state(fight).stage) == (before.units, before.stage)
    verify(fight.id)


def test_the_log_and_every_sheet_travel_in_the_archive(fight):
    act(fight, "player", "skirmish", "u1", **with_dice(d20_1=15, damage_1=4))
    archive = exported(fight.id)
    twin = seated(copy := imported(archive))
    assert (
        exported(copy.pk)["campaign"]["log"][: len(archive["campaign"]["log"])] == archive["campaign"]["log"]
    )
    assert state(twin) == state(fight)
    act(twin, "gm", "take-hit", "u2")


def test_a_table_has_its_limits(scene, monkeypatch):
    act(scene, "gm", "add-enemy", count=20)
    assert "up to 40" in text_of(attempt(scene, "gm", "add-enemy", count=19))
    monkeypatch.setattr(services, "MAX_STEPS", 3)
    assert "up to 3 steps" in text_of(attempt(scene, "gm", "note", text="More"))


@pytest.mark.long
def test_whatever_the_page_offers_can_be_done_or_is_refused_with_a_reason(fight):
    random, done = Random(0), set()
    act(fight, "gm", "add-enemy", machine="ferret")
    act(fight, "player", "system", "u1", name="Jammer", use="quick")
    act(fight, "gm", "sky", light="night")
    for number in range(120):
        turn = state(fight).stage.encounter.turn
        unit = turn.unit if turn and random.random() < 0.7 else random.choice(["u1", "u2", "u3"])
        offers = soup_of(fight.get("gm", "mission", unit=unit)).select("#editing .offers > *")
        names = [each.get("value") or each["href"].rpartition("do=")[2] for each in offers]
        do = random.choice([name for name in names if name != "remove"])
        words = {"goal": "Climb"} | (
            {"name": f"Thing {number}"} if do in ("weapon", "system", "boon", "gear") else {}
        )
        response = attempt(fight, "gm", do, unit, **words)
        assert response.status_code != 422 or soup_of(response).select(".error, .errorlist"), do
        done |= {do} if response.status_code == 302 else set()
    assert len(done) > len(ACTIONS) / 3
    labels = [roll.label for record in state(fight).log for roll in getattr(record.happening, "rolls", ())]
    assert labels and len(set(labels)) == len(labels)
    assert fight.get("gm", "chronicle-file").status_code == 200
    verify(fight.id)


def test_every_note_and_refusal_has_words():
    folders = (ROOT / "insurgency/kits", ROOT / "operations/features/missions")
    source = "".join(Path(file).read_text() for folder in folders for file in folder.rglob("*.py"))
    assert set(re.findall(r'Refusal\(\s*"([a-z0-9-]+)"', source)) <= REFUSALS.keys()
    assert set(re.findall(r'\.(?:say\(|confide\([a-z.]+,)\s*"([a-z0-9-]+)"', source)) <= NOTES.keys()


def test_a_preview_names_a_bad_number_instead_of_answering(scene):
    text = page(scene, do="sight", unit="u1", preview=1, target="u2", terrain=-3)
    assert "Terrain points: Ensure this value is greater than or equal to 0" in text
    assert "Concealment 0" not in text


def test_a_step_that_is_taken_back_is_marked_in_the_chronicle(mission):
    for text in ("Stands", "A slip"):
        act(mission, "player", "note", text=text)
    take_back(mission)
    for route in ("chronicle", "chronicle-file"):
        assert [line.text for line in soup_of(mission.get("spectator", route)).select("s.struck")] == [
            "“A slip”"
        ]


def test_a_step_of_an_earlier_round_cannot_be_taken_back(planning):
    act(planning, "gm", "note", text="Long ago")
    planning.play_round()
    assert "no step to take back" in text_of(take_back(planning))


def test_a_hidden_enemys_systems_go_unnamed(fight):
    act(fight, "player", "end-turn", "u1")
    act(fight, "gm", "begin-turn", "u2")
    act(fight, "gm", "use-gear", "u2")
    assert "a system that you do not know" in page(fight)
    assert "Ground anchors" in page(fight, "gm") and "Ground anchors" not in page(fight)


def test_a_failing_reactor_destroys_its_mech_when_the_mission_ends_and_the_gm_can_rebuild_it(scene):
    act(scene, "gm", "mech", "u1", stress=1)
    act(scene, "player", "harm", "u1", amount=6, harm="heat")
    scene.mission()
    assert state(scene).units["u1"].status.destroyed
    act(scene, "gm", "state", "u1", destroyed="")
    assert (state(scene).units["u1"].status.destroyed, state(scene).sheet("u1").mech.stress) == (False, 1)


def test_a_character_whose_mech_is_destroyed_goes_on_in_the_other_kits(scene):
    act(scene, "gm", "add-character", name="Brock")
    for unit in ("u1", "u2"):
        act(scene, "gm", "state", unit, destroyed="on")
    act(scene, "player", "pool", "u1", skill="wits")
    act(scene, "player", "take-token", "u1")
    act(scene, "gm", "wearer", "u1", marked=1)
    act(scene, "gm", "repair", "u3", target="u1", rest="long")
    assert opened(scene, "gm", "sight", "u3")["target"] == ["u1"]
    assert "Gate Ox is destroyed" in text_of(attempt(scene, "gm", "take-token", "u2"))


def test_a_unit_shows_a_few_actions_and_no_form_has_a_heap_of_fields(fight):
    offers = soup_of(fight.get("player", "mission")).select("#editing section > .offers > *")
    assert len(offers) <= 10 and [each.text for each in offers if "primary" in each["class"]] == [
        "End the turn"
    ]
    actor = Actor(state(fight), "u1", fight.gm, [fight.gm, fight.pia])
    heaps = {
        name
        for name, action in ACTIONS.items()
        for group in action.form(actor, None).groups
        if len(group.fields) > 7
    }
    assert not heaps
