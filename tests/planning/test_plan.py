from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET
from operations.features.by_post.deadlines.services import set_deadline
from operations.models import Phase
from tests.support.cast import Table
from tests.support.pages import soup_of, text_of

from .sheets import ask, correct, house_table, plan, script, set_tribe, submit, words

READY = "#buttons form"


def board(table, role="player"):
    return table.get(role, "board")


def facts(table, order):
    return ask(table, "weigh-order", order=order).json()["facts"]


def test_an_order_shows_how_its_pool_adds_up_and_each_cells_risk(planning):
    set_tribe(planning, "bear", insurgency=10)
    correct(planning, scouted=("bear",), disinformation=True)
    order = planning.order("sabotage", "bear", "reptile-1", "badger-1", by=planning.paul, disinformation=True)
    (line,) = plan(planning)["lines"]
    assert (line["success"], line["risk"], line["by"]) == ("84%", "67%", "paul")
    assert facts(planning, order)[:3] == [
        "4 Sabotage −2 Loyal +2 joint operation +4 scouted +2 Disinformation = 10 dice",
        "Thistle: 3 danger dice (+1 distance), 42% loss",
        "Ember: 3 danger dice (+1 distance), 42% loss",
    ]


def test_the_players_own_cell_risks_nothing(planning):
    planning.order("assault", "ape", "players")
    assert "risk" not in plan(planning)["lines"][0]


def test_an_empty_pool_is_warned_of_unless_a_house_rule_fills_it(planning):
    for table, empty in ((planning, True), (house_table(minimum_pool=1), False)):
        order = table.order("assault", "dog", "badger-1")
        assert ("fails without a roll" in plan(table)["lines"][0].get("warning", "")) is empty
        assert ("+1 to reach one die = 1 die" in facts(table, order)[0]) is not empty


def test_recruiting_is_warned_of_once_the_room_is_used_up(planning):
    set_tribe(planning, "badger", population=50)
    for habitat, cell in (("bear", "players"), ("bear", "reptile-1"), ("badger", "badger-1")):
        planning.order("recruitment", habitat, cell)
    first, second, full = (line.get("warning") for line in plan(planning)["lines"])
    assert first is None and "room for 1 more cell" in second and "No room" in full


def test_an_order_made_illegal_is_flagged_and_later_reported_as_dropped(planning):
    planning.order("purge", "cat", "badger-1")
    set_tribe(planning, "cat", population=0)
    assert "this tribe is gone" in plan(planning)["lines"][0]["illegal"]
    planning.call_time()
    assert "Dropped when the plans were sealed: Purge" in text_of(board(planning))


def test_bonuses_are_mentioned_until_they_are_spent(planning):
    correct(planning, scouted=("cat",), disinformation=True)
    assert " ".join(plan(planning)["reminders"]).count("is unspent") == 2
    planning.order("purge", "cat", "players", disinformation=True)
    assert "reminders" not in plan(planning)


def test_each_side_gets_only_its_own_plan_until_the_seal_opens_the_resistances(planning):
    planning.order("sabotage", "cat", "players", note="By the weir")
    planning.watch("patrol", "dog", note="Steel doors")

    def readers(note):
        return {role for role in ("gm", "player", "spectator") if note in board(planning, role).text}

    assert (readers("By the weir"), readers("Steel doors")) == ({"player"}, {"gm"})
    planning.call_time()
    assert (readers("By the weir"), readers("Steel doors")) == ({"gm", "player", "spectator"}, {"gm"})


def test_the_deadline_is_shown_with_what_it_does_and_past_it_nothing_is_offered(planning):
    assert "Deadline" not in text_of(board(planning))
    set_deadline(planning.gm, 1, timezone.now() + timedelta(days=1))
    assert "the plans run as last saved, ready or not" in text_of(board(planning))
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        page = board(planning)
    assert not script(page, "plan")["open"] and not soup_of(page).select(f"{READY}, #plain select")
    assert "go on by itself" in words(page, "#status")


def test_a_mark_can_be_set_and_taken_back_and_a_change_clears_it(planning):
    submit(board(planning), READY, ready="on")
    assert "pia ✓ Ready" in words(board(planning, "gm"), "#ready")
    submit(board(planning), READY)
    assert "pia Still planning" in words(board(planning), "#ready")
    submit(board(planning), READY, ready="on")
    planning.order("purge", "cat", "badger-1", by=planning.paul)
    assert "pia Still planning" in words(board(planning), "#ready")


def test_nobody_is_ready_for_a_plan_they_have_not_seen(planning):
    shown = board(planning)
    planning.order("purge", "cat", "badger-1", by=planning.paul)
    submit(shown, READY, ready="on")
    page = board(planning)
    assert "The plan has just changed" in words(page, ".messages")
    assert "pia Still planning" in words(page, "#ready")


def test_a_double_click_on_the_last_mark_leaves_no_error(planning):
    planning.ready(planning.paul, planning.gm)
    shown = board(planning)
    for _ in range(2):
        submit(shown, READY, ready="on")
        planning.work()
    assert planning.round.phase == Phase.RECORDS
    assert not words(board(planning), ".messages")
    submit(shown, READY)
    assert "Too late" in words(board(planning), ".messages")


def test_only_the_gm_is_offered_to_call_time(planning):
    assert "End planning" not in text_of(board(planning))
    submit(board(planning, "gm"), "#call-time form")
    planning.work()
    assert planning.round.phase == Phase.RECORDS


def test_a_damaged_mark_changes_nothing_and_says_so(planning):
    planning.post("player", "ready", round="x", ready="on")
    assert "arrived incomplete" in text_of(board(planning))
    assert not planning.campaign.seats.filter(ready=True)


@pytest.mark.parametrize("role", ["player", "gm"])
def test_queries_do_not_grow_with_cells_orders_or_rounds(planning, role):
    def queries(table):
        table.get(role, "board")
        with CaptureQueriesContext(connection) as captured:
            assert table.get(role, "board").status_code == 200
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
    planning.order("sabotage", "rabbit", "players")
    assert queries(large) == queries(planning)
