import re

import pytest
from django.test import Client
from msgspec.structs import astuple, replace

from insurgency.paths import ROOT
from insurgency.rules import Order, opening_position
from insurgency.scenarios import SCENARIOS
from insurgency.strategy.advisor import Advisor
from insurgency.strategy.comparing import costliest
from operations.events.phases import MissionDecided
from operations.features.advisors.autopilot.services import hand_over
from operations.features.advisors.solo import services
from operations.features.advisors.solo.happenings import AdvisorAsked, SoloScored
from operations.features.advisors.solo.reading.games import best_scores
from operations.features.advisors.solo.scoring import deeds_of, points_for
from operations.features.advisors.warroom.reasons import why_costly
from operations.features.checking.fairness.verification import verify
from operations.features.safekeeping.archive.exporting import export
from operations.features.safekeeping.archive.importing import import_and_sit
from operations.features.setting_up.houserules.scenarios import scenario
from operations.play.keys import make_token
from operations.play.real_dice import choose_real_dice
from operations.play.revising import add_cell
from operations.play.seats import add_seat, leave
from operations.play.undoing import undo
from operations.state.game import Game
from tests.planning.sheets import ask
from tests.support.cast import account, signed_in
from tests.support.pages import soup_of, text_of
from tribes.models import Autopilot, Campaign, RealDice, Role

from .support import ending_at, finish, on_screen, play, solo_table

pytestmark = pytest.mark.django_db


def finished(monkeypatch, *orders):
    ending_at(monkeypatch, ("time", 1))
    return finish(solo_table(), *orders)


def test_one_tap_on_a_scenario_leads_to_planning_against_an_unknown_capacity():
    client = signed_in("pia")
    offered = [button["value"] for button in soup_of(client.get("/")).select("#solo .scenarios button")]
    assert offered == list(SCENARIOS)
    assert "I am ready" in text_of(client.post("/solo/", {"scenario": "harsh"}, follow=True))
    game = Game(Campaign.objects.get())
    assert game.rules.endings == scenario("harsh").rules.endings and game.capacity in set(range(180, 221)) - {
        200
    }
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
    assert "No single decision cost you much" in on_screen(advised, "#mistakes")
    told = on_screen(poor, "#mistakes .mistake")
    assert "You played No order" in told and "Better Assault" in told and "Capacity on average" in told
    assert soup_of(poor.get("player", "board")).select(".mistake-map g.better")


def by_script(solo):
    ask(solo, "suggest-plan")


def by_plain_form(solo):
    solo.post("player", "suggest-plan", round=1, side="player")


def by_api(solo):
    client = Client(headers={"Authorization": f"Bearer {make_token(solo.pia, 'Script')}"})
    assert "assisted" in client.get(f"/api/v1/campaigns/{solo.id}/plan/suggestion").json()["remarks"][0]


def by_a_friend_who_then_leaves(solo):
    friend = add_seat(solo.campaign, account("paul"), Role.PLAYER)
    signed_in(friend).post(solo.url("suggest-plan"), {"round": 1, "side": "player"})
    leave(friend)


@pytest.mark.parametrize("way", [by_script, by_plain_form, by_api, by_a_friend_who_then_leaves])
def test_a_look_at_the_advisors_plan_has_the_game_scored_apart(monkeypatch, way):
    ending_at(monkeypatch, ("time", 1))
    solo = solo_table()
    assert "If you press Suggest" in on_screen(solo, "[data-ask-first]")
    way(solo)
    way(solo)
    assert len(solo.happenings(AdvisorAsked)) == 1 and on_screen(solo, "#standing").startswith("Assisted")
    solo.ready(solo.pia)
    solo.catch_up()
    (scored,) = solo.happenings(SoloScored)
    assert "first score with the advisor's help" in on_screen(solo, "#best")
    assert "you asked it in 1 of 1 rounds" in on_screen(solo, "#luck-and-skill")
    assert best_scores(account("pia")) == {}
    assert best_scores(account("pia"), assisted=True) == {"standard": scored.total}
    assert f"Best with the advisor's help: {scored.total}" in text_of(signed_in("pia").get("/"))


def test_no_way_in_reaches_the_advisor_but_through_the_service_that_notes_it():
    files = [file for way in ("web", "api", "bot") for file in (ROOT / "operations" / way).rglob("*.py")]
    asking = re.compile(r"advice\.suggest\(|import .*\bsuggest\b|strategy\.advisor|autopilot\.players")
    assert files and not [file.name for file in files if asking.search(file.read_text(encoding="utf-8"))]


def test_at_a_table_with_a_gm_nobody_is_told_of_a_suggestion(planning):
    before = planning.campaign.events.count()
    assert ask(planning, "suggest-plan").json()["lines"] and planning.campaign.events.count() == before


def test_the_best_score_is_the_players_own_in_that_scenario(monkeypatch):
    first = finished(monkeypatch)
    (scored,) = first.happenings(SoloScored)
    assert "Your first score" in on_screen(first, "#best")
    assert f"Your best so far is {scored.total}." in on_screen(finished(monkeypatch), "#best")
    assert best_scores(account("pia")) == {"standard": scored.total}
    import_and_sit(export(first.id), account("paul"))
    assert best_scores(account("paul")) == {}


def test_a_score_is_the_best_only_of_those_who_sat_at_the_table_when_it_was_made(monkeypatch):
    ending_at(monkeypatch, ("time", 1))
    solo = solo_table()
    leave(add_seat(solo.campaign, account("otto"), Role.PLAYER))
    paul = add_seat(solo.campaign, account("paul"), Role.PLAYER)
    solo.ready(solo.pia, paul)
    leave(paul)
    add_seat(solo.campaign, account("sam"), Role.PLAYER)
    assert [name for name in ("pia", "paul", "otto", "sam") if best_scores(account(name))] == ["pia", "paul"]


def test_the_review_says_when_an_order_could_not_succeed_and_what_a_recruit_is_worth():
    rules = scenario("standard").rules
    decision = Advisor(rules).facing(opening_position(rules))
    plan = [order for order in decision.plan() if "players" not in order.cells]
    found = costliest(decision, [*plan, Order("players", "assault", "dog", ("players",))], [])
    assert why_costly(found, decision).startswith("What you played had no success dice")
    assert why_costly(found, decision).endswith("one more order in every later round.")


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
