from datetime import timedelta

import pytest
from django.utils import timezone

from insurgency.rules import WatcherOrder
from operations.events.phases import OrderDropped, WatchersSealed
from operations.features.secrets.reveals.services import reveal
from operations.models.orders import WrittenOrder
from operations.play.undoing import undo
from tests.planning.sheets import plan
from tests.support.pages import text_of
from tribes.errors import Refused
from tribes.models import Role

from .test_reveals import set_capacity


@pytest.fixture
def shown(planning):
    """Revealed: a patrol among the apes, and nothing among the dogs. Secret: informers among the cats."""
    planning.watch("informers", "cat")
    planning.watch("patrol", "ape", "Behind the mill")
    reveal(planning.gm, "plan:ape")
    reveal(planning.gm, "plan:dog")
    return planning


def draft(table, habitat):
    return table.round.watcher_operations.get(habitat=habitat)


def change(table, habitat, *order):
    table.change(table.gm, [WrittenOrder(*order)], [draft(table, habitat).written], Role.GM)


def remove(table, habitat):
    table.change(table.gm, [], [draft(table, habitat).written], Role.GM)


ATTEMPTS = {
    "add": lambda table: table.watch("informers", "dog"),
    "change": lambda table: change(table, "ape", "fortify", "ape"),
    "move out": lambda table: change(table, "ape", "patrol", "rat"),
    "move in": lambda table: change(table, "cat", "informers", "dog"),
    "remove": lambda table: remove(table, "ape"),
}


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_a_revealed_plan_stays_fixed(shown, attempt):
    with pytest.raises(Refused, match="stays as it is this round"):
        ATTEMPTS[attempt](shown)


def test_the_rest_of_the_plan_and_the_next_round_stay_free(shown):
    change(shown, "cat", "fortify", "rat")
    remove(shown, "rat")
    shown.order("purge", "ape", "players")
    shown.play_round()
    shown.roll_unrest()
    assert shown.watch("informers", "dog").habitat == "dog"


@pytest.mark.parametrize("reach", ["phase", "round"])
def test_it_stays_fixed_when_the_round_is_played_again(shown, reach):
    shown.call_time()
    while shown.round.phase not in ("planning", "insurgency"):
        undo(shown.gm, reach, shown.campaign.step)
    if reach == "round":
        shown.roll_unrest()
    with pytest.raises(Refused, match="stays as it is"):
        remove(shown, "ape")


@pytest.mark.parametrize("capacity", [40, 10])
def test_a_revealed_order_is_never_dropped_for_want_of_squads(shown, capacity):
    """At 40 there are squads for the patrol or the informers, and at 10 too few for the patrol alone."""
    set_capacity(shown, capacity)
    assert [line["title"] for line in plan(shown, "gm")["lines"] if "illegal" in line] == ["Informers"]
    shown.call_time()
    assert shown.happenings(WatchersSealed)[0].orders == (WatcherOrder("patrol", "ape"),)
    assert [dropped.habitat for dropped in shown.happenings(OrderDropped)] == ["cat"]


def test_an_order_that_would_be_dropped_cannot_be_revealed(planning):
    planning.watch("raid", "ape")
    set_capacity(planning, 10)
    with pytest.raises(Refused, match="would be dropped"):
        reveal(planning.gm, "plan:ape")


def test_both_sides_are_shown_what_is_fixed(shown):
    for role in ("gm", "player"):
        page = text_of(shown.get(role, "board"))
        assert "habitat: Patrol." in page
        assert "The Watchers plan nothing" in page
        assert ("Behind the mill" in page) == ("Informers" in page) == (role == "gm")
    assert plan(shown, "gm")["fixed"] == ["ape", "dog"]
    assert set(plan(shown, "gm")["openings"]["barred"]["dog"].values()) == {"Revealed"}


def test_no_plan_is_revealed_once_the_deadline_has_passed(planning):
    planning.campaign.rounds.update(deadline=timezone.now() - timedelta(seconds=1))
    with pytest.raises(Refused, match="only during planning"):
        reveal(planning.gm, "plan:ape")
