from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connections
from django.utils import timezone
from msgspec.structs import replace

from insurgency.rules import DEFAULT_RULESET
from tests.support.cast import Table, signed_in
from tests.support.pages import soup_of, text_of

from .sheets import correct, fields, house_table, orders, preview, set_tribe, submit, words

PURGE = {"type": ["purge"], "habitat": ["cat"], "cells": ["badger-1"], "note": ["Quietly"]}


def blank(table):
    return table.get("player", "add-order")


def refused(response, reason, sent=PURGE):
    assert response.status_code == 422
    assert reason in words(response, "[role=alert]")
    assert sent.items() <= fields(response).items()


def test_an_order_is_added_and_then_edited(planning):
    assert submit(blank(planning), **PURGE).status_code == 302
    page = planning.get("player", "edit-order", 1)
    assert PURGE.items() <= fields(page).items()
    submit(page, habitat="dog", cells=["players", "badger-1"])
    assert orders(planning) == [("purge", "dog", "badger-1", "players")]


def test_a_link_can_fill_the_editor_in_and_saves_nothing(planning):
    page = planning.get("player", "add-order", **PURGE)
    assert PURGE.items() <= fields(page).items()
    assert "= 6 dice" in words(page, "#preview")
    assert not orders(planning)


def test_trying_an_order_out_shows_its_odds_and_those_of_the_other_choices(planning):
    reply = preview(blank(planning), **PURGE)
    assert "67% success 8 Purge −2 Loyal = 6 dice" in text_of(reply)
    assert words(reply, "#chance-type-assault") == "0%"
    assert words(reply, "#chance-habitat-rabbit") == "81%"
    assert not soup_of(reply).select("input") and not orders(planning)


def test_trying_out_works_without_javascript(planning):
    page = submit(blank(planning), preview="on", **PURGE)
    assert "67% success" in words(page, "#preview")
    assert PURGE.items() <= fields(page).items() and not orders(planning)


def test_bonuses_are_offered_only_when_there_is_one_to_give(planning):
    correct(planning, scouted=("cat",))
    assert "Bonuses" not in text_of(blank(planning))
    table = house_table(scouting_helps_one=True)
    correct(table, scouted=("cat",), disinformation=True)
    assert soup_of(blank(table)).select("[name=scouting]")
    assert "= 6 dice" in text_of(preview(blank(table), **PURGE))
    submit(blank(table), scouting="on", disinformation="on", **PURGE)
    assert "= 12 dice" in text_of(table.get("player", "plan"))
    assert soup_of(blank(table)).select("[name=disinformation][disabled]")


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"type": []}, "Choose an operation"),
        ({"habitat": []}, "Choose a habitat"),
        ({"cells": []}, "Choose at least one cell"),
        ({"type": ["<b>picnic"]}, "<b>picnic is not an operation"),
        ({"habitat": ["deer"]}, "deer is not a habitat"),
        ({"cells": ["dog-9"]}, "not among the living cells"),
        ({"cells": ["x" * 500]}, "not one of your cells"),
        ({"disinformation": ["on"]}, "no Disinformation bonus"),
        ({"note": ["x" * 501]}, "at most 500 characters"),
        ({"round": ["9" * 30]}, "arrived incomplete"),
    ],
)
def test_a_bad_order_is_refused_in_plain_words_and_the_rest_is_kept(planning, change, reason):
    kept = {name: value for name, value in PURGE.items() if name not in change}
    refused(submit(blank(planning), **PURGE | change), reason, kept)
    assert not orders(planning)


def test_a_cell_that_was_taken_meanwhile_stays_ticked_with_the_reason(planning):
    page = blank(planning)
    planning.order("assault", "dog", "badger-1", by=planning.paul)
    assert "already has an order" in text_of(preview(page, **PURGE))
    refused(submit(page, **PURGE), "already has an order")


def test_a_lost_cell_can_be_taken_out_of_its_order(planning):
    draft = planning.order("purge", "cat", "badger-1", "reptile-1")
    correct(planning, cells={"players": None, "badger-1": "badger"})
    page = planning.get("player", "edit-order", draft.number)
    assert set(fields(page)["cells"]) == {"reptile-1", "badger-1"}
    assert submit(page, cells="badger-1").status_code == 302


def test_a_gone_tribe_is_not_offered(planning):
    set_tribe(planning, "cat", population=0)
    assert not soup_of(blank(planning)).select("[name=habitat][value=cat]")


def test_a_note_stays_text_and_a_line_break_counts_once(planning):
    note = "</textarea><i>" + "\r\nx" * 243
    submit(blank(planning), **PURGE | {"note": note})
    assert fields(planning.get("player", "edit-order", 1))["note"] == [note.replace("\r", "")]
    assert "</textarea><i>" in words(planning.get("player", "plan"), ".order-note")


def test_an_order_after_the_deadline_is_refused(planning):
    page = blank(planning)
    planning.campaign.rounds.update(deadline=timezone.now() - timedelta(seconds=1))
    refused(submit(page, **PURGE), "the deadline has passed")


def test_an_order_after_the_seal_is_refused(planning):
    page = blank(planning)
    planning.call_time()
    assert "Planning for this round is over" in text_of(preview(page, **PURGE))
    refused(submit(page, **PURGE), "round 1 are sealed")
    assert "is over" in words(submit(page, **PURGE | {"cells": []}), "[role=alert]")


def test_a_late_edit_can_join_the_next_round_without_replacing_an_order_there(planning):
    planning.order("spreading-the-word", "cat", "players")
    page = planning.get("player", "edit-order", 1)
    planning.play_round()
    planning.roll_unrest()
    planning.order("assault", "dog", "players")
    late = submit(page, **PURGE)
    refused(late, "Save again to add this order to the plan for round 2")
    submit(late)
    assert orders(planning) == [("assault", "dog", "players"), ("purge", "cat", "badger-1")]


def test_the_second_of_two_editors_sees_both_versions_and_can_overrule(planning):
    planning.order("assault", "dog", "badger-1")
    pias = planning.get("player", "edit-order", 1)
    submit(signed_in("paul").get(planning.url("edit-order", 1)), type="sabotage", note="Loudly")
    assert "paul changed this order" in text_of(preview(pias, **PURGE))
    second = submit(pias, **PURGE)
    refused(second, "paul changed this order")
    assert "Sabotage" in words(second, "#theirs") and "Loudly" in words(second, "#theirs")
    assert orders(planning) == [("sabotage", "dog", "badger-1")]
    submit(second)
    assert orders(planning) == [("purge", "cat", "badger-1")]


def test_of_two_saves_at_the_same_moment_one_wins_and_the_other_is_told(transactional_db):
    table = Table()
    table.roll_unrest()
    table.order("assault", "dog", "badger-1")
    pages = {name: signed_in(name).get(table.url("edit-order", 1)) for name in ("pia", "paul")}
    start = Barrier(2)

    def save(name):
        start.wait(10)
        try:
            return submit(pages[name], note=name)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        replies = dict(zip(pages, pool.map(save, pages), strict=True))
    winner = table.round.operations.get().note
    assert replies.pop(winner).status_code == 302
    [(loser, reply)] = replies.items()
    refused(reply, f"{winner} changed this order", {"note": [loser]})


def test_many_cells_are_folded_away_by_home_but_never_a_chosen_one(db):
    table = house_table(habitats=tuple(replace(each, cells=5) for each in DEFAULT_RULESET.rules.habitats))
    page = table.get("player", "add-order", cells="cat-2")
    assert len(soup_of(page).select("#order-form details")) == 8
    assert words(page, "#order-form details[open] summary") == "Cat 5"


def test_an_order_removed_while_being_edited_can_be_saved_as_new(planning):
    planning.order("assault", "dog", "badger-1")
    page = planning.get("player", "edit-order", 1)
    planning.post("player", "remove-order", 1, round=1, version=1)
    second = submit(page, **PURGE)
    refused(second, "was removed while you were editing")
    submit(second)
    assert orders(planning) == [("purge", "cat", "badger-1")]


def test_a_double_click_saves_once_and_shows_no_error(planning):
    for route, note in ((("add-order",), "new"), (("edit-order", 1), "edited")):
        page = planning.get("player", *route)
        assert [submit(page, **PURGE | {"note": note}).status_code for _ in range(2)] == [302, 302]
        assert [draft.note for draft in planning.round.operations.all()] == [note]


def test_the_gm_plans_within_the_squads_left(planning):
    page = planning.get("gm", "add-watcher-order")
    assert "Ground left 2 / 5 Aerial left 2 / 4" in text_of(preview(page, type="raid", habitat="ape"))
    assert [submit(page, type="raid", habitat="ape").status_code for _ in range(2)] == [302, 302]
    repairs = {"type": ["repairs"], "habitat": ["dog"], "note": ["Soon"]}
    refused(submit(page, **repairs), "Too few squads", repairs)
    barred = soup_of(planning.get("gm", "add-watcher-order")).select("input[disabled]")
    assert [choice["value"] for choice in barred] == ["repairs", "raid", "ape"]
    submit(planning.get("gm", "edit-watcher-order", 1), **repairs)
    draft = planning.round.watcher_operations.get()
    assert (draft.type, draft.habitat, draft.note) == ("repairs", "dog", "Soon")
    planning.post("gm", "remove-watcher-order", 1, round=1, version=draft.version)
    assert not planning.round.watcher_operations.exists()


@pytest.mark.parametrize(
    ("role", "route"), [("gm", "add-order"), ("player", "add-watcher-order"), ("spectator", "plan")]
)
def test_a_plan_is_for_its_own_side(planning, role, route):
    assert planning.get(role, route).status_code == 403
