import pytest
from msgspec.structs import astuple, replace

from insurgency.rules import opening_position
from insurgency.scenarios import SCENARIOS
from insurgency.strategy.advisor import Advisor
from operations.events.phases import MissionDecided
from operations.features.advisors.autopilot.services import hand_over
from operations.features.advisors.solo import services
from operations.features.advisors.solo.happenings import SoloScored
from operations.features.advisors.solo.reading import best_scores
from operations.features.advisors.solo.scoring import deeds_of, points_for
from operations.features.checking.fairness.verification import verify
from operations.features.safekeeping.archive.exporting import export
from operations.features.safekeeping.archive.importing import import_and_sit
from operations.features.setting_up.houserules.scenarios import scenario
from operations.play.real_dice import choose_real_dice
from operations.play.revising import add_cell
from operations.play.undoing import undo
from operations.state.game import Game
from tests.support.cast import account, signed_in
from tests.support.pages import soup_of, text_of
from tribes.models import Autopilot, Campaign, RealDice, Role

from .support import ending_at, play, solo_table

pytestmark = pytest.mark.django_db


def on_screen(solo, selector):
    return " ".join(soup_of(solo.get("player", "board")).select_one(selector).text.split())


def finished(monkeypatch, *orders):
    ending_at(monkeypatch, ("time", 1))
    solo = solo_table()
    play(solo, *orders)
    solo.catch_up()
    return solo


def test_one_tap_on_a_scenario_leads_to_planning_against_an_unknown_capacity():
    client = signed_in("pia")
    offered = [button["value"] for button in soup_of(client.get("/")).select("#solo button")]
    assert offered == list(SCENARIOS)
    assert "I am ready" in text_of(client.post("/solo/", {"scenario": "harsh"}, follow=True))
    game = Game(Campaign.objects.get())
    assert game.rules == scenario("harsh").rules and game.capacity in set(range(180, 221)) - {200}
    assert [seat.role for seat in game.seats] == [Role.PLAYER]
    assert "no such scenario" in text_of(client.post("/solo/", {"scenario": "cosy"}, follow=True))


def test_after_ready_the_mission_is_rolled_and_the_next_round_is_one_tap_away():
    solo = solo_table()
    play(solo)
    assert [decided.verdict for decided in solo.happenings(MissionDecided)] == ["roll"]
    assert on_screen(solo, "#buttons .primary") == "Next round" and "Round 1" in on_screen(solo, "#status")
    solo.post("player", "watched-report", round=1)
    assert on_screen(solo, "#buttons .primary") == "I am ready" and "Round 2" in on_screen(solo, "#status")


def test_an_ending_ends_the_game_with_a_score_and_the_watchers_unveiled(monkeypatch):
    solo = finished(monkeypatch)
    (scored,) = solo.happenings(SoloScored)
    assert "The Watchers have won" in on_screen(solo, "#the-end")
    assert on_screen(solo, "#score") == f"{scored.total} points" and "7331" in on_screen(solo, "#unveiled")
    assert on_screen(solo, "#buttons .primary") == "Play again" and verify(solo.id)
    assert ": this " in on_screen(solo, "#unveiled details p")


def test_breaking_the_watchers_wins_at_once(monkeypatch):
    ending_at(monkeypatch, ("time", 30))
    solo = solo_table(capacity=1)
    while not solo.campaign.ended:
        play(solo, ("purge", "rabbit", "players"))
    solo.catch_up()
    (scored,) = solo.happenings(SoloScored)
    assert scored.deeds.rounds_to_spare == 31 - solo.round.number and scored.deeds.capacity_taken == 100
    the_end = on_screen(solo, "#the-end")
    assert the_end.startswith("You have won") and "The Watchers are broken!" in the_end


def test_skill_compares_the_plans_with_the_advisors(monkeypatch):
    def skill(solo):
        return int(soup_of(solo.get("player", "board")).select_one("meter[aria-label=Skill]")["value"])

    poor = finished(monkeypatch, ("assault", "bear", "players"))
    advised = solo_table()
    plan = Advisor(Game(advised.campaign).rules).facing(advised.position).plan()
    play(advised, *((order.type, order.habitat, *order.cells) for order in plan))
    advised.catch_up()
    assert skill(poor) < 20 and skill(advised) == 100
    assert "you played its plan in 1 of 1" in on_screen(advised, "#luck-and-skill")
    assert "advisor's game" not in on_screen(poor, "#luck-and-skill")


def test_the_best_score_is_the_players_own_in_that_scenario(monkeypatch):
    first = finished(monkeypatch)
    (scored,) = first.happenings(SoloScored)
    assert "Your first score" in on_screen(first, "#best")
    assert f"Your best so far is {scored.total}." in on_screen(finished(monkeypatch), "#best")
    assert best_scores(account("pia")) == {"standard": scored.total}
    import_and_sit(export(first.id), account("paul"))
    assert best_scores(account("paul")) == {}


@pytest.mark.parametrize(
    "fix",
    [
        lambda solo: [services.choose_missions(solo.pia, played) for played in (True, False)],
        lambda solo: (undo(solo.pia, "phase", solo.campaign.step), solo.roll_unrest()),
        lambda solo: add_cell(solo.pia, "dog", 0, "A friend"),
        lambda solo: [choose_real_dice(solo.pia, dice) for dice in (RealDice.UNREST, RealDice.NONE)],
        lambda solo: [hand_over(solo.pia, Role.PLAYER, span) for span in (Autopilot.ROUND, Autopilot.OFF)],
    ],
)
def test_whatever_could_fix_the_result_leaves_the_game_unscored(monkeypatch, fix):
    ending_at(monkeypatch, ("time", 1))
    solo = solo_table()
    fix(solo)
    play(solo)
    solo.catch_up()
    assert not solo.happenings(SoloScored) and "Unscored" in on_screen(solo, "#the-end")


def test_the_pages_that_cost_the_score_say_so_first():
    solo = solo_table()
    for page in ("undo-phase", "corrections", "at-the-table", "autopilot"):
        assert "this solo game gets no score" in text_of(solo.get("player", page))


def test_a_game_that_is_given_up_keeps_its_secrets_and_has_no_score():
    solo = solo_table()
    solo.post("player", "end")
    assert not solo.campaign.revealed and not solo.happenings(SoloScored)


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_poorest_victory_outscores_the_best_defeat(name):
    ruleset = scenario(name)
    rules, opening = ruleset.rules, opening_position(ruleset.rules)
    room = sum(rules.cell_limit(tribe.population) for tribe in opening.tribes.values())
    risen = {key: replace(tribe, insurgency=100) for key, tribe in opening.tribes.items()}
    strong = replace(opening, tribes=risen, cells={f"dog-{n}": "dog" for n in range(room)})
    defeat = points_for(deeds_of(ruleset, "time", strong, 1, 99))
    assert sum(astuple(defeat)) < sum(astuple(points_for(deeds_of(ruleset, "broken", opening, 0, 99))))
