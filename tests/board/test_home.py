"""The home page leads with the viewer's own games, and says which needs them and by when."""

import re
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from operations.features.by_post.deadlines.services import pause, set_deadline
from operations.models import Phase
from operations.play.campaigns import end_campaign, start_campaign
from operations.play.requests import ask_for_phase
from operations.play.seats import add_seat
from tests.support.cast import Table, account
from tests.support.pages import soup_of
from tribes.models import Account, Campaign, Role


def home(table, role):
    return soup_of(table.clients[role].get("/"))


def cards(table, role):
    return [" ".join(card.text.split()) for card in home(table, role).select("article")]


def moves(table):
    """Returns what each role is asked to do, and checks that the campaign's own pages agree."""
    asked = {}
    for role in ("gm", "player", "spectator"):
        if button := home(table, role).select_one("article .button"):
            asked[role] = button.text.partition(":")[0]
        assert ("Your move" in soup_of(table.get(role, "campaign")).select_one("#bar").text) == bool(button)
    return asked


def due_in(name, hours):
    table = Table(name)
    table.roll_unrest()
    set_deadline(table.gm, 1, timezone.now() + timedelta(hours=hours))
    return table


def test_each_seat_is_told_its_move_throughout_a_round(table):
    assert moves(table) == {"gm": "Roll unrest", "player": "Roll unrest"}
    ask_for_phase(table.pia, Phase.INSURGENCY, table.campaign.step)
    assert moves(table) == {}
    table.work()
    assert moves(table) == {"gm": "Make your plan", "player": "Make your plan"}
    table.order("sabotage", "rabbit", "players")
    table.ready(table.pia)
    assert moves(table) == {"gm": "Make your plan"}
    assert "Waiting for paul and greta." in cards(table, "player")[0]
    table.call_time()
    assert moves(table) == {"gm": "Enter the mission's outcome"}
    table.mission()
    assert moves(table) == {"gm": "Publish the report"}


def test_a_pause_needs_nobody_but_a_held_clock_needs_the_gm(planning):
    Campaign.objects.update(clock_held=True)
    assert moves(planning) == {"gm": "Start the clock"}
    Campaign.objects.update(clock_held=False)
    pause(planning.gm)
    assert moves(planning) == {} and "Paused" in cards(planning, "player")[0]


def test_the_most_urgent_game_comes_first_and_an_ended_one_is_folded_away(table):
    due_in("Soon", 2), due_in("Later", 30)
    done, over = due_in("Done", 1), Table("Over")
    done.ready(done.pia)
    end_campaign(over.gm)
    start_campaign("Alone", account("pia"))
    pause(due_in("Paused", 1).gm)
    page = home(table, "player")
    names = [title.text for title in page.select("article h2")]
    assert names == ["Soon", "Later", "Paradise Valley", "Done", "Alone", "Paused"]
    assert [bool(card.select(".badge.warning")) for card in page.select("article")] == [1, 1, 1, 0, 0, 0]
    assert [link.text for link in page.select("#finished:not([open]) a")] == ["Over"]
    assert page.select("article, #solo, main form")[0].name == "article"


def test_the_deadline_is_in_the_viewers_zone(db):
    table = due_in("Soon", 5)
    Account.objects.filter(username="pia").update(time_zone="Asia/Kolkata")
    assert (
        f"Until {table.round.deadline.astimezone(ZoneInfo('Asia/Kolkata')):%a %H:%M}."
        in cards(table, "player")[0]
    )


def test_a_far_deadline_is_dated_as_german_readers_write_it(db):
    table = due_in("Far", 24 * 20)
    Account.objects.filter(username="pia").update(language="de")
    assert re.search(rf"Bis \w\w, {table.round.deadline.day}\. \w+\.?, \d\d:", cards(table, "player")[0])


def test_a_newcomer_needs_those_who_can_let_them_in(table):
    add_seat(table.campaign, account("nina"), Role.SPECTATOR, waiting=True)
    told = [role for role in ("gm", "player", "spectator") if "let in: nina" in cards(table, role)[0]]
    assert told == ["player"]


def test_more_games_cost_no_more_queries(planning):
    def queries():
        with CaptureQueriesContext(connection) as made:
            planning.clients["gm"].get("/")
        return len(made)

    queries()
    few = queries()
    pause(due_in("Paused", 3).gm)
    end_campaign(Table("Over").gm)
    due_in("Sealed", 3).call_time()
    due_in("Open", 3)
    assert queries() == few
