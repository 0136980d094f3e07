from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET
from operations.models import Phase
from tests.support.cast import Table
from tests.support.pages import soup_of, text_of

from .sheets import correct, house_table, orders, set_tribe, submit, words

READY = "#ready > form:first-of-type"


def plan(table, role="player"):
    return table.get(role, "plan")


def test_a_card_shows_how_the_pool_adds_up_and_each_cells_risk(planning):
    set_tribe(planning, "bear", insurgency=10)
    correct(planning, scouted=("bear",), disinformation=True)
    planning.order(
        "sabotage", "bear", "reptile-1", "badger-1", note="At dusk", by=planning.paul, disinformation=True
    )
    card = words(plan(planning), ".order")
    assert "4 Sabotage −2 Loyal +2 joint operation +4 scouted +2 Disinformation = 10 dice" in card
    assert "84% success" in card
    assert card.count("3 danger dice (+1 distance) 42% loss") == 2
    assert "At dusk paul" in card


def test_the_players_own_mission_is_played_at_the_table_and_risks_nothing(planning):
    planning.order("assault", "ape", "players")
    page = plan(planning)
    assert "Played at the table" in words(page, ".order")
    assert "loss" not in words(page, ".risks")
    assert "2 idle cells" in text_of(page)
    assert "Assault" in words(page, ".valley-moves")
    assert "This leaves out the Watchers' plan" in text_of(page)


def test_an_empty_pool_is_warned_of_unless_a_house_rule_fills_it(planning):
    for table, empty in ((planning, True), (house_table(minimum_pool=1), False)):
        table.order("assault", "dog", "badger-1")
        card = words(plan(table), ".order")
        assert ("fails without a roll" in card) is empty
        assert ("+1 to reach the smallest pool = 1 die" in card) is not empty


def test_recruiting_is_warned_of_once_the_room_is_used_up(planning):
    set_tribe(planning, "badger", population=50)
    first = planning.order("recruitment", "bear", "players")
    second = planning.order("recruitment", "bear", "reptile-1")
    full = planning.order("recruitment", "badger", "badger-1")
    page = plan(planning)
    assert not words(page, f"#order-{first.number} .warning")
    assert "room for 1 more cell" in words(page, f"#order-{second.number}")
    assert "No room" in words(page, f"#order-{full.number}")


def test_an_order_made_illegal_is_flagged_and_later_reported_as_dropped(planning):
    planning.order("purge", "cat", "badger-1")
    set_tribe(planning, "cat", population=0)
    assert "this tribe is gone" in words(plan(planning), ".order.illegal")
    assert "3 idle cells" in text_of(plan(planning))
    planning.call_time()
    assert "Dropped at the seal: Purge" in text_of(plan(planning))


def test_bonuses_are_mentioned_until_they_are_spent(planning):
    correct(planning, scouted=("cat",), disinformation=True)
    assert text_of(plan(planning)).count("is unspent") == 2
    planning.order("purge", "cat", "badger-1", disinformation=True)
    assert "is unspent" not in text_of(plan(planning))


def test_the_gm_sees_capacity_and_the_squads_left_inside_the_secret_frame(planning):
    planning.watch("abductions", "ape", note="Take the elder")
    page = plan(planning, "gm")
    assert words(page, ".secret .forces") == "Capacity 100 / 100 Ground left 3 / 5 Aerial left 3 / 4"
    assert "Players see it Insurgency −2d6 · Population −2d6 Take the elder" in words(page, ".secret .order")
    soup = soup_of(page)
    for frame in soup.select(".secret"):
        frame.decompose()
    assert "Abductions" not in str(soup)


def test_each_side_sees_only_its_own_plan_open_or_sealed(planning):
    planning.order("sabotage", "cat", "players", note="ours")
    planning.watch("patrol", "dog", note="theirs")
    for sealed in (False, True):
        if sealed:
            planning.call_time()
        players, gm = plan(planning), plan(planning, "gm")
        assert "Sabotage" in text_of(players) and "Patrol" not in text_of(players)
        assert "Patrol" in text_of(gm) and "Sabotage" not in text_of(gm)
        assert bool(soup_of(players).select("#plan form")) is not sealed


def test_before_unrest_the_page_says_what_comes_first(table):
    assert "Planning opens once unrest is rolled" in text_of(plan(table))
    assert table.get("player", "add-order").url == table.url("plan")


def test_the_deadline_is_shown_with_what_it_does(planning):
    assert "Deadline" not in text_of(plan(planning))
    planning.campaign.rounds.update(deadline=timezone.now() + timedelta(days=1))
    assert "the plans run as last saved, ready or not" in text_of(plan(planning))


def test_a_mark_can_be_set_and_taken_back_and_a_change_clears_it(planning):
    submit(plan(planning), READY, ready="on")
    assert "pia ✓ Ready" in words(plan(planning, "gm"), "#ready")
    submit(plan(planning), READY)
    assert "pia Still planning" in words(plan(planning), "#ready")
    submit(plan(planning), READY, ready="on")
    planning.order("purge", "cat", "badger-1", by=planning.paul)
    assert "pia Still planning" in words(plan(planning), "#ready")


def test_nobody_is_ready_for_a_plan_they_have_not_seen(planning):
    shown = plan(planning)
    planning.order("purge", "cat", "badger-1", by=planning.paul)
    submit(shown, READY, ready="on")
    page = plan(planning)
    assert "The plan has just changed" in words(page, ".messages")
    assert "pia Still planning" in words(page, "#ready")


def test_a_double_click_on_the_last_mark_leaves_no_error(planning):
    planning.ready(planning.paul, planning.gm)
    shown = plan(planning)
    for _ in range(2):
        submit(shown, READY, ready="on")
        planning.work()
    assert planning.round.phase == Phase.RECORDS
    assert not words(plan(planning), ".messages")
    submit(shown, READY)
    assert "Too late" in words(plan(planning), ".messages")


def test_only_the_gm_is_offered_to_call_time(planning):
    assert "Call time" not in text_of(plan(planning))
    submit(plan(planning, "gm"), "#ready details form")
    planning.work()
    assert planning.round.phase == Phase.RECORDS


def test_an_order_is_removed_only_as_it_was_shown(planning):
    draft = planning.order("purge", "cat", "badger-1")
    planning.post("player", "remove-order", draft.number, round=1, version=draft.version + 1)
    assert "so it was kept" in text_of(plan(planning)) and orders(planning)
    for _ in range(2):
        planning.post("player", "remove-order", draft.number, round=1, version=draft.version)
    assert not orders(planning) and not words(plan(planning), ".messages")


@pytest.mark.parametrize("route", [("ready",), ("remove-order", 1)])
def test_a_damaged_form_changes_nothing_and_says_so(planning, route):
    planning.order("purge", "cat", "badger-1")
    planning.post("player", *route, round="x", ready="on")
    assert "arrived incomplete" in text_of(plan(planning)) and orders(planning)


@pytest.mark.parametrize(
    ("role", "route"),
    [("player", "plan"), ("player", "add-order"), ("gm", "plan"), ("gm", "add-watcher-order")],
)
def test_queries_do_not_grow_with_cells_orders_or_rounds(planning, role, route):
    def queries(table):
        table.get(role, route)
        with CaptureQueriesContext(connection) as captured:
            assert table.get(role, route).status_code == 200
        return len(captured)

    rules = DEFAULT_RULESET.rules
    crowded = replace(rules, habitats=tuple(replace(habitat, cells=5) for habitat in rules.habitats))
    large = Table(ruleset=replace(DEFAULT_RULESET, rules=crowded))
    large.play_round()
    large.play_round()
    large.roll_unrest()
    for habitat in ("dog", "cat", "rat", "ape"):
        large.order("recruitment", habitat, f"{habitat}-1", f"{habitat}-2")
        large.watch("informers", habitat)
    assert queries(large) == queries(planning)
