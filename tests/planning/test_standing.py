"""One order for several cells, and orders that repeat every round."""

from datetime import UTC, datetime

import pytest
import time_machine
from django.db import transaction

from operations.bot import playing
from operations.events.standing import OrdersRepeated
from operations.features.checking.fairness.verification import verify
from operations.features.safekeeping.archive.document import Sight
from operations.models.orders import WrittenOrder
from operations.play import corrections, spoken
from operations.play.admitting import start_afresh
from operations.play.handover import hand_over_gm_seat
from operations.play.planning import PlanChange, change_plan
from operations.play.undoing import undo
from operations.play.voting import change_or_propose
from operations.state.game import play
from operations.state.reusing import forget_everything
from tests.api.calls import Api
from tests.archive.saga import exported, imported, seated
from tests.bot.asking import asker_for
from tests.corrections.support import correct
from tests.secrecy.test_twins import look
from tests.support.cast import Table
from tribes.errors import Refused
from tribes.models import Role

from .sheets import plan, set_tribe

# The players' cell is never lost, so its order stays legal.
MISSION = WrittenOrder("reconnaissance", "cat", ("players",))
PATROL = WrittenOrder("handouts", "ape")


def stand(table, *orders, side=Role.PLAYER):
    seat = table.gm if side == Role.GM else table.pia
    change_plan(seat, table.round.number, side, PlanChange(orders, stand=orders))


def next_round(table):
    table.play_round()
    table.roll_unrest()


def test_a_standing_order_repeats_without_its_note_until_it_is_halted(planning):
    stand(planning, WrittenOrder("reconnaissance", "cat", ("players",), note="At dusk"))
    stand(planning, PATROL, side=Role.GM)
    planning.order("spreading-the-word", "badger", "badger-1")
    for _ in range(2):
        next_round(planning)
        assert (planning.plan(), planning.plan(Role.GM)) == ([MISSION], [PATROL])
    change_plan(planning.paul, 3, Role.PLAYER, PlanChange(halt=(MISSION,)))
    assert planning.plan() == [MISSION]
    next_round(planning)
    assert (planning.plan(), planning.plan(Role.GM)) == ([], [PATROL])
    assert verify(planning.id)


def test_making_an_order_standing_clears_no_mark(planning):
    planning.change(planning.pia, [MISSION])
    planning.ready(planning.paul)
    stand(planning, MISSION)
    assert planning.campaign.seats.filter(ready=True).count() == 1


def test_a_standing_mission_is_next_rounds_first_proposal_and_an_outvoted_one_does_not_stand(db):
    table = Table(leaders=True)
    table.roll_unrest()
    stand(table, MISSION)
    next_round(table)
    other = WrittenOrder("purge", "ape", ("players",))
    change_or_propose(table.paul, 2, Role.PLAYER, PlanChange((other,), (MISSION,), stand=(other,)))
    assert (table.plan(), table.round.proposals.count()) == ([MISSION], 2)


def test_an_illegal_standing_order_stops_and_says_why_until_its_cell_has_another(planning):
    stand(planning, MISSION)
    planning.play_round()
    set_tribe(planning, "cat", population=0)
    planning.roll_unrest()
    assert planning.plan() == []
    (words,) = plan(planning)["stopped"]
    assert "stopped: Reconnaissance (Cat)" in words and "this tribe is gone" in words
    assert Api(planning.pia).ok("GET", "/plan")["stopped"] == [words]
    assert "has stopped" in str(playing.plan(asker_for(planning.pia), ""))
    assert "stopped" not in plan(planning, "gm")
    planning.order("purge", "ape", "players")
    assert "stopped" not in plan(planning)


def test_undoing_unrest_neither_doubles_a_standing_order_nor_brings_a_removed_one_back(planning):
    stand(planning, PATROL, other := WrittenOrder("handouts", "rat"), side=Role.GM)
    next_round(planning)
    planning.change(planning.gm, remove=[other], side=Role.GM)
    for _ in range(2):
        undo(planning.gm, "phase", planning.campaign.step)
        planning.roll_unrest()
        assert planning.plan(Role.GM) == [PATROL]


def test_an_order_that_is_halted_in_a_replayed_round_leaves_the_next(planning):
    stand(planning, MISSION)
    next_round(planning)
    for _ in range(2):
        undo(planning.gm, "round", planning.campaign.step)
    planning.roll_unrest()
    change_plan(planning.pia, 1, Role.PLAYER, PlanChange(halt=(MISSION,)))
    next_round(planning)
    assert (planning.round.number, planning.plan()) == (2, [])


def test_standing_orders_move_with_a_whole_archive_and_the_gms_copy_has_only_the_watchers(planning):
    stand(planning, MISSION)
    stand(planning, PATROL, side=Role.GM)
    next_round(planning)
    planning.play_round()
    for sight, orders in ((Sight.WHOLE, [MISSION]), (Sight.GM, [])):
        with transaction.atomic():
            copy = seated(imported(exported(planning.id, sight)))
            copy.roll_unrest()
            assert (copy.plan(), copy.plan(Role.GM)) == (orders, [PATROL])
            transaction.set_rollback(True)


def test_standing_orders_reach_neither_a_new_gm_nor_a_newcomer_who_starts_afresh(planning):
    stand(planning, MISSION)
    planning.play_round()
    with transaction.atomic():
        with play(planning.id) as game:
            start_afresh(game, "nina")
        planning.roll_unrest()
        assert (planning.plan(), planning.happenings(OrdersRepeated)) == ([], [])
        transaction.set_rollback(True)
    hand_over_gm_seat(planning.gm, planning.paul.number)
    planning.roll_unrest()
    assert planning.plan() == []
    assert "changed hands" in plan(planning)["stopped"][0]


def test_a_gm_who_is_shown_the_plan_neither_reads_nor_sets_what_stands(planning):
    stand(planning, MISSION)
    spoken.lock_watchers(planning.gm, 1, 0)
    spoken.show_plan(planning.pia, 1)
    api = Api(planning.gm)
    (order,) = api.ok("GET", "/plan?side=player")["orders"]
    assert order["standing"] is False
    api.ok("PUT", "/plan?side=player", {"orders": [order]})
    assert plan(planning)["lines"][0]["standing"]
    assert (
        api.refusal("PUT", "/plan?side=player", {"orders": [order | {"standing": True}]})[1] == "other-seat"
    )


def test_the_api_sends_cells_separately_and_a_plan_that_is_sent_again_keeps_what_stands(planning):
    api = Api(planning.pia)
    order = {"operation": "purge", "habitat": "ape", "cells": ["Thistle", "Ember"], "separately": True}
    sent = api.ok("PUT", "/plan", {"orders": [order | {"standing": True}]})
    assert [(each["cells"], each["standing"]) for each in sent["orders"]] == [
        (["Thistle"], True),
        (["Ember"], True),
    ]
    for again in ({"text": sent["text"]}, {"orders": sent["orders"]}, {"orders": [order]}):
        assert api.ok("PUT", "/plan", again)["orders"] == sent["orders"]
    changed = api.ok("PUT", "/plan", {"text": "Thistle: Purge, Ape\nEmber: Purge, Cat"})
    assert [each["standing"] for each in changed["orders"]] == [True, False]
    once = order | {"operation": "disinformation"}
    assert api.refusal("PUT", "/plan", {"orders": [once]})[1] == "once-a-round"


def test_the_bot_sends_a_tribes_idle_cells_separately_and_shows_them_on_one_line(planning):
    for _ in range(3):
        correct(planning, corrections.add_cell, "rabbit")
    planning.order("purge", "cat", "rabbit-1")
    asker = asker_for(planning.pia)
    with pytest.raises(Refused, match="only once a round"):
        playing.order(asker, "Rabbits", "Ape", "Disinformation", "", separately=True)
    assert len(planning.plan()) == 1
    answer = str(playing.order(asker, "Rabbits", "Ape", "Sabotage", "", separately=True, standing=True))
    assert [order.cells for order in planning.plan()] == [("rabbit-1",), ("rabbit-2",), ("rabbit-3",)]
    assert "Sabotage ×2 · Ape" in answer and answer.count("Every round") == 1
    with pytest.raises(Refused, match="no idle cell"):
        playing.order(asker, "Rabbits", "Ape", "Purge", "", separately=True)


def seen_around_standing_orders(side, other, stands):
    """Both twins seal the same orders. In one they stand, and the Watchers' or the players' then stop."""
    forget_everything()
    with transaction.atomic(), time_machine.travel(datetime(2030, 5, 1, tzinfo=UTC), tick=False):
        table, seen = Table(), []
        table.roll_unrest()
        orders = [PATROL, WrittenOrder("handouts", "cat")] if side == Role.GM else [MISSION]
        table.change(table.gm if side == Role.GM else table.pia, orders, side=side)
        if stands:
            stand(table, *orders, side=side)
        table.play_round()
        set_tribe(table, "cat", population=0)
        for step in (table.roll_unrest, table.call_time):
            step()
            seen.append(look(table, side.value, [other], ["board", "pulse", "chronicle"]))
        transaction.set_rollback(True)
    return seen


@pytest.mark.parametrize(("side", "other"), [(Role.GM, "player"), (Role.PLAYER, "gm")])
def test_the_other_side_gets_the_same_whether_or_not_orders_stand(db, side, other):
    twins = [seen_around_standing_orders(side, other, stands) for stands in (True, False)]
    # What the Watchers do in the second round is seen once it is reported, which is after these stages.
    for a, b in zip(*twins, strict=True):
        assert {key[0] for key in a if a[key] != b[key]} == {side.value}
