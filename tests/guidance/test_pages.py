"""The welcome cards, the tips that the server chooses, and the explanations."""

import json
import re

import pytest
from django.test import Client
from msgspec.structs import replace

from insurgency.manual.pages import page
from insurgency.paths import ROOT
from insurgency.rules import DEFAULT_RULESET, Ending
from operations.events.corrections import CellDestroyed
from operations.features.by_post.deadlines.services import pause
from operations.models import Phase
from operations.play.invitations import invitation_path, invite
from operations.play.real_dice import choose_real_dice
from operations.play.requests import ask_for_phase
from operations.web.guidance.views import TERMS
from tests.planning.sheets import ask
from tests.support.cast import Table, signed_in
from tests.support.pages import soup_of, text_of
from tribes.models import Account, Campaign, RealDice, Role

FACES = {
    "reptile-1/success": [2] * 5,
    "reptile-1/danger/reptile-1": [3, 1, 2, 2],
    "watchers/badger/danger/badger-1": [1],
    "watchers/badger/insurgency": [3],
}


def said(element):
    return " ".join(element.get_text(" ").split())


def house(watchers=DEFAULT_RULESET.watchers, **rules):
    return Table(
        ruleset=replace(DEFAULT_RULESET, rules=replace(DEFAULT_RULESET.rules, **rules), watchers=watchers)
    )


def cards(table, role="player"):
    return soup_of(table.get(role, "board")).select("#welcome .card")


def tip(table, role="player"):
    Account.objects.update(wants_tips=True)
    return said(soup_of(table.get(role, "board")).select_one("#coach > div"))


def advice(table):
    Account.objects.update(wants_tips=True)
    found = soup_of(table.get("player", "board")).select_one("#tip").get("data-recruiting")
    return found and json.loads(found)[2]


def explained(table, term, role="player", **query):
    return said(soup_of(table.get(role, "explain", term, **query)).select_one(".explanation"))


def lose_both_cells(table):
    """Ember falls on a patrolled journey, and Thistle in a raid."""
    table.order("sabotage", "rabbit", "reptile-1")
    table.watch("patrol", "rabbit")
    table.watch("raid", "badger")
    choose_real_dice(table.gm, RealDice.ALL)
    table.call_time()
    ask_for_phase(table.gm, "execution", table.campaign.step, FACES)
    table.work()
    choose_real_dice(table.gm, RealDice.NONE)
    return table


def test_a_player_is_welcomed_once_on_any_device_and_can_look_again(table):
    Account.objects.update(was_welcomed=False)
    assert len(cards(table)) == 3 and not cards(table, "gm") and not cards(table, "spectator")
    assert table.post("player", "welcomed").url == table.url("board")
    assert not soup_of(signed_in("pia").get(table.url("board"))).select("#welcome")
    assert soup_of(signed_in("paul").get(table.url("board"))).select("#welcome")
    assert "You are the Resistance" in text_of(table.get("player", "welcome"))


def test_a_waiting_newcomer_is_welcomed_and_coached_but_not_someone_in_a_demo(table):
    Account.objects.update(was_welcomed=False)
    table.campaign.seats.filter(pk=table.sam.pk).update(waiting=True)
    assert cards(table, "spectator") and tip(table, "spectator").startswith("While you wait")
    Campaign.objects.update(sandbox=True)
    assert not cards(table)


def test_the_cards_name_the_public_endings_and_no_secret_one(db):
    secret = replace(DEFAULT_RULESET.watchers, endings=(Ending("population", 777),))
    table = house(secret, endings=(Ending("time", 9),))
    for role in ("player", "gm"):
        for words in (text_of(table.get(role, "welcome")), explained(table, "ending", role)):
            assert "Capacity is down to 0" in words and "end of round 9" in words and "777" not in words


def test_each_side_gets_the_tip_of_the_moment(table):
    assert "Roll unrest" in tip(table)
    table.roll_unrest()
    table.order("sabotage", "rabbit", "players")
    table.call_time()
    assert "Play your mission with the GM" in tip(table) and "press its outcome" in tip(table, "gm")
    table.mission()
    assert "report will appear" in tip(table) and "publish the report" in tip(table, "gm")
    table.keep_records(watched=False)
    assert tip(table).startswith("Watch the report")
    table.catch_up()
    assert "open planning" in tip(table, "gm")


def test_tips_can_be_turned_off_and_on_again(table):
    assert tip(table)
    table.post("player", "tips")
    assert not said(soup_of(table.get("player", "board")).select_one("#coach"))
    assert "Show tips again" in explained(table, "map")
    table.post("player", "tips", wanted="")
    assert said(soup_of(table.get("player", "board")).select_one("#coach"))


def test_recruiting_is_advised_where_it_pays_best(planning):
    places = advice(planning)
    assert places["players"][0] == "rabbit" and places["badger-1"][0] == "badger"


@pytest.mark.parametrize(
    "rules",
    [
        {"endings": (Ending("time", 3),)},
        {"members_per_cell": 1000},
        {"operations": tuple(each for each in DEFAULT_RULESET.rules.operations if not each.recruits)},
        {"habitats": tuple(replace(each, cells=1) for each in DEFAULT_RULESET.rules.habitats)},
    ],
    ids=["too late", "no room", "no such operation", "enough cells"],
)
def test_recruiting_is_not_advised_where_it_does_not_pay(db, rules):
    table = house(**rules)
    table.roll_unrest()
    assert advice(table) is None


def test_a_loss_is_explained_die_by_die_once_the_report_is_out(planning):
    lose_both_cells(planning)
    assert "Ember" not in explained(planning, "losses", "gm", round=1)
    planning.keep_records()
    assert re.match(r"Lost last round: (Ember|Thistle), (Ember|Thistle)\. Why\? Only your own", tip(planning))
    why = "A danger die showed a 1. The dice: 2 for the operation, 1 for the distance, 1 from the Watchers."
    losses = explained(planning, "losses", round=1)
    assert f"Ember Sabotage · Rabbit {why}" in losses and "Patrol" not in losses
    assert "Thistle Raid · Badger The Watchers struck at its home" in losses
    assert f"Ember did not come back. {why}" in text_of(planning.get("player", "board", round=1, beat=1))


def test_a_cell_that_the_gm_took_away_is_explained_by_the_reason(planning):
    planning.record(CellDestroyed("Betrayed", "badger-1", "badger"))
    assert "Betrayed" in explained(planning, "losses", round=1)


def test_the_gauge_counts_cells_and_then_the_rounds_to_defeat(db):
    table = house(endings=(Ending("no-cells", 2),))
    assert said(soup_of(table.get("player", "board")).select_one("#gauges .gauge")) == "Cells left 2"
    table.roll_unrest()
    lose_both_cells(table).keep_records()
    gauge = said(soup_of(table.get("player", "board")).select_one("#gauges .gauge"))
    assert gauge == "No cells: defeat in 1 round"


def test_an_explanation_has_the_glossarys_words_and_the_campaigns_figures(db):
    table = house(danger_far_away=5, members_per_cell=33)
    assert "A dashed road joins" in explained(table, "distance")
    assert "Further Danger dice +5" in explained(table, "distance") and "33" in explained(table, "cell")
    assert "Divided from Insurgency 41: no extra dice" in explained(table, "mood")
    assert table.get("player", "explain", "nothing").status_code == 404
    assert table.get("player", "explain", "losses", round=7).status_code == 404
    assert table.get("player", "explain", "losses", round="²").status_code == 200


def test_every_term_is_explained_in_both_languages(table):
    glossary = (ROOT / "docs/guide/en/glossary.md").read_text("utf-8")
    assert list(page("glossary").sections) == list(TERMS)
    assert len(glossary.split()) <= 750
    for term in TERMS:
        english, german = (
            table.clients["player"].get(
                table.url("explain", term), headers={"X-Part": "1", "Accept-Language": language}
            )
            for language in ("en", "de")
        )
        assert soup_of(english).p.text != soup_of(german).p.text


def test_whatever_can_be_tapped_has_an_explanation():
    files = [*(ROOT / "templates").rglob("*.html"), *(ROOT / "static/js/play").glob("*.js")]
    marks = re.compile(r'(?:data-term=|"data-term": |\bterm\()"([a-z-]+)"')
    used = {term for file in files for term in marks.findall(file.read_text("utf-8"))}
    assert len(used) > 15 and used <= {*TERMS, "map", "losses"}


def test_the_offers_are_worked_out_for_the_cell_and_the_habitat(planning):
    order = {"type": "purge", "habitat": "dog", "cells": ["badger-1"]}
    words = text_of(ask(planning, "explain-offers", order=order))
    assert "Recruitment 52%" in words and "6 Recruitment −2 Loyal = 4 dice" in words
    assert "Thistle: 2 danger dice (+1 distance), 31% loss" in words


def test_in_a_pause_the_tips_promise_only_what_will_happen(table):
    table.play_round()
    pause(table.gm)
    assert "Any player" not in tip(table, "gm") and "play goes on" in tip(table, "gm")
    assert "Roll unrest" not in tip(table)
    ask_for_phase(table.gm, Phase.INSURGENCY, table.campaign.step)
    table.work()
    assert table.round.phase == Phase.PLANNING and not table.campaign.clock_held

    pause(table.gm)
    table.ready()
    assert table.round.phase == Phase.PLANNING
    for role in ("player", "gm"):
        assert "no plan is sealed" in soup_of(table.get(role, "board")).select_one("#tip")["data-ready"]


def test_a_new_guest_meets_the_cards_alone_and_the_personal_link_comes_up_once_they_are_ready(table):
    guest = Client()
    first = soup_of(guest.post(invitation_path(invite(table.gm, Role.PLAYER)), {"name": "Jo"}, follow=True))
    assert first.select("#welcome") and not first.select("#toasts .notice")
    table.roll_unrest()
    assert soup_of(guest.get(table.url("board"))).select("#phase > #own-link")
    table.ready(table.campaign.seats.get(name="Jo"))
    [link] = soup_of(guest.get(table.url("board"))).select("#own-link")
    assert link.parent["id"] == "notices"


def test_the_german_cards_speak_to_one_person(table):
    cards = table.clients["player"].get(table.url("welcome"), headers={"Accept-Language": "de"})
    words = said(soup_of(cards).select_one(".welcome"))
    assert "Du bist im Widerstand" in words and not re.search(r"\b(ihr|euch|eure\w*)\b", words, re.IGNORECASE)


def test_german_pages_write_dice_with_a_w(planning):
    for role, *address in (
        ("player", "board"),
        ("gm", "board"),
        ("player", "explain", "unrest"),
        ("gm", "rules"),
    ):
        reply = planning.clients[role].get(planning.url(*address), headers={"Accept-Language": "de"})
        assert "+1W6" in reply.text and not re.search(r"\dd6\b(?![0-9a-f])", text_of(reply))


def test_a_beat_has_its_dice_before_its_tale_and_no_sum_of_one_term(planning):
    planning.play_round(("recruitment", "ape", "players"), ("recruitment", "badger", "badger-1"))
    beats = [soup_of(planning.get("player", "board", round=1, beat=beat)) for beat in (1, 2)]
    assert [said(each) for beat in beats for each in beat.select(".sum")] == ["6 operation −1 mood = 5"]
    assert all(beat.select(".rolls ~ .passage") for beat in beats)
