"""The briefing and the graded outcome, from the play screen to the report and the archive."""

import pytest
from msgspec.structs import replace

from insurgency.kits.steps import Note
from insurgency.rules import (
    DEFAULT_RULESET,
    Band,
    Effect,
    Grading,
    OperationType,
    Roll,
    Squads,
    WatcherOperationType,
)
from operations.bot import playing as bot
from operations.events.phases import MissionDecided
from operations.features.checking.fairness.verification import verify
from operations.features.missions.complications import Helper, Setup, complication
from operations.features.missions.happenings import MissionStep
from operations.features.missions.words.twists import LOCALS, MACHINES, SNAGS
from operations.features.setting_up.houserules.differences import public_differences
from operations.play.real_dice import choose_real_dice
from tests.api.calls import Api
from tests.archive.saga import exported, imported
from tests.bot.asking import asker_for
from tests.corrections.support import undo
from tests.support.pages import soup_of, text_of
from tests.tabletop.forms import asked, kept
from tribes.models import RealDice

RULES, WATCHERS = DEFAULT_RULESET.rules, DEFAULT_RULESET.watchers


def _to_the_mission(table):
    table.order("spreading-the-word", "reptile", "players", "reptile-1")
    table.watch("informers", "reptile", note="The baker")
    table.call_time()
    return table


@pytest.fixture
def mission(planning, once):
    return once(_to_the_mission, planning)


def enter(table, **fields):
    return table.post("gm", "enter-outcome", **{"step": table.campaign.step} | fields)


def parts(operation=RULES.operations[0], band=RULES.bands[0], helpers=(), watchers=None, number=1):
    return [twist.words for twist in complication(Setup(number, operation, band, helpers, watchers, True))]


def test_each_part_of_the_complication_follows_from_its_own_cause():
    assert len({parts(each, number=n)[0] for each in RULES.operations for n in (1, 2)}) == 16
    assert len({parts(band=each)[1] for each in RULES.bands}) == 5
    assert len({parts(watchers=each)[3] for each in (None, *WATCHERS.operations)}) == 10
    local, stranger = Helper("Moss", "Ape", True, False), Helper("Flint", "Rat", False, False)
    assert "Moss is at home" in parts(helpers=[local])[2]
    assert "Flint comes from the Rat tribe" in parts(helpers=[local, stranger])[2]
    assert "Moss will not come back" in parts(helpers=[stranger, local._replace(doomed=True)])[2]


def test_house_made_things_get_a_complication_by_what_they_do():
    theft = OperationType("theft", "Theft", "", 5, 1)
    curfew = WatcherOperationType("curfew", "Curfew", "", Squads())
    snag, locals_, _help, machines = parts(theft, Band(0, 9, "Ablaze"), watchers=curfew)
    assert snag in SNAGS["other"] and (locals_, machines) == (LOCALS[-1], MACHINES["other"])
    assert parts(replace(theft, effects=(Effect("capacity", Roll(0, -4)),)))[0] in SNAGS["strikes"]


@pytest.mark.parametrize("page", ["board", "mission"])
def test_everyone_reads_the_stakes_and_only_the_gm_the_complication(mission, page):
    gm, player = (text_of(mission.get(role, page)) for role in ("gm", "player"))
    for public in ("Ember (Reptile)", "Population −2d6", "rolls 1 more danger die", "Capacity −1d6"):
        assert public in gm and public in player
    for secret in ("Informers", "The baker", "is halved", "A complication", "reports every word"):
        assert secret in gm and secret not in player


@pytest.mark.parametrize(("grade", "name"), [("costly", "Success at a cost"), ("triumph", "Triumph")])
def test_a_grade_is_reported_checked_and_archived(mission, grade, name):
    enter(mission, verdict="failure")
    undo(mission)
    enter(mission, verdict=grade)
    mission.keep_records()
    assert soup_of(mission.get("player", "round", 1)).select_one(f".stamp.{grade}").text == name
    for outcome in (grade, "success"):
        found = soup_of(mission.get("player", "chronicle", outcome=outcome))
        assert [badge.text.strip() for badge in found.select(f".line .{grade}, .line .success")] == [name]
    rows = soup_of(mission.get("player", "round-dice", 1)).select("li[data-state]")
    graded = {row.code.text: row["data-state"] for row in rows if "/grade/" in row.code.text}
    public = {"costly": ["population", "danger/reptile-1"], "triumph": ["insurgency"]}[grade]
    assert graded == {f"players/grade/{label}": "matches" for label in public}
    verify(mission.id)
    verify(imported(exported(mission.id)).pk)


def test_a_grade_asks_for_its_own_real_dice(mission):
    choose_real_dice(mission.gm, RealDice.ALL)
    form = enter(mission, verdict="costly")
    faces = {
        "players/insurgency": "4",
        "players/grade/population": "25",
        "players/grade/danger/reptile-1": "1",
    }
    assert asked(form) == {label: len(typed) for label, typed in faces.items()}
    enter(mission, **kept(form) | faces)
    (decided,) = mission.happenings(MissionDecided)
    assert [effect.change for effect in decided.outcome.effects] == [2, -7]
    mission.keep_records()
    assert "reptile-1" not in mission.position.cells
    verify(mission.id)


def test_the_missions_highlights_are_told_with_its_outcome(mission):
    mission.record(MissionStep((Note("destroyed", {"unit": "<b>Ox"}),), {}, None, (0, "harm", 0)))
    mission.play_round()
    pages = mission.get("spectator", "round", 1), mission.get("spectator", "chronicle")
    for page in (*pages, mission.get("spectator", "board", round=1, beat=1)):
        assert [line.text for line in soup_of(page).select(".moments li")] == ["<b>Ox was destroyed."]
    assert "<b>Ox was destroyed." in text_of(mission.get("spectator", "copy-round", 1)).replace("\\", "")


def test_a_changed_grade_is_a_public_difference():
    changed = replace(RULES, triumph=Grading(insurgency=Roll(2)))
    assert public_differences(RULES, changed) == [
        "Triumph · Insurgency: +1d6 → +2d6",
        "Triumph · Capacity: −1d6 → none",
    ]


def test_the_api_and_the_bot_enter_a_grade(mission):
    bot.go_on(asker_for(mission.gm), "costly")
    assert mission.happenings(MissionDecided)[0].outcome.grade == "costly"
    undo(mission)
    Api(mission.gm).ok("POST", "/outcome", {"verdict": "triumph"})
    mission.keep_records()
    (told,) = Api(mission.pia).ok("GET", "/reports/1")["operations"]
    assert (told["success"], told["grade"]) == (True, "triumph")
    assert {effect["value"] for effect in told["effects"]} == {"insurgency"}
