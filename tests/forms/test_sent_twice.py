"""A form that arrives twice acts once."""

import os
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from playwright.sync_api import expect

from operations.features.by_post.talk.services import say
from operations.features.missions.happenings import MissionStep
from operations.models import Receipt
from operations.state.game import Game
from operations.state.repeats import Attempt, attempting, forget_expired
from tests.api.calls import Api
from tests.houserules.forms import values_of
from tests.missions.playing import meet_vixen, to_the_mission
from tests.support.browsing import open_as
from tests.support.cast import Table, signed_in
from tests.support.pages import soup_of
from tribes.errors import Refused
from tribes.models import Campaign


def filled(client, url, field, **typed):
    return values_of(soup_of(client.get(url)).select_one(f"form:has([name={field}])")) | typed


def at_once(client, url, data):
    start = Barrier(2)

    def send(_):
        twin = Client()
        twin.cookies = deepcopy(client.cookies)
        start.wait()
        try:
            return twin.post(url, data)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        return [answer.url for answer in pool.map(send, range(2))]


@pytest.mark.django_db(transaction=True)
def test_two_requests_at_once_make_one_campaign_and_both_lead_to_it():
    greta = signed_in("greta")
    led_to = at_once(greta, "/", filled(greta, "/", "full_capacity", name="Once"))
    assert led_to == [Campaign.objects.get().get_absolute_url()] * 2


@pytest.mark.django_db(transaction=True)
def test_two_requests_at_once_make_one_invitation():
    table = Table()
    greta = table.clients["gm"]
    at_once(greta, table.url("invite"), filled(greta, table.url("table"), "role"))
    assert table.campaign.invitations.count() == 1


def test_a_form_sent_again_after_a_lost_answer_does_nothing_more(db):
    greta = signed_in("greta")
    form = filled(greta, "/", "full_capacity", name="Once")
    assert greta.post("/", form).url == greta.post("/", form).url
    assert Campaign.objects.count() == 1


def test_the_same_words_in_a_fresh_form_are_meant_again(db):
    greta = signed_in("greta")
    for _ in range(2):
        greta.post("/", filled(greta, "/", "full_capacity", name="Again"))
    assert Campaign.objects.count() == 2


def test_the_second_click_of_a_double_click_presses_nothing(website, new_page):
    page = open_as("greta", new_page(), website.url)
    page.get_by_label("Name of the campaign").fill("Once")
    button = page.get_by_role("button", name="Start as GM")
    button.dispatch_event("click", {"detail": 2})
    assert not page.locator("[data-sending]").count() and not Campaign.objects.exists()
    button.dblclick()
    page.wait_for_url("**/campaigns/**")
    assert Campaign.objects.count() == 1


def test_a_form_is_meant_again_once_another_came_between(table):
    greta = table.clients["gm"]
    form = filled(greta, table.url("table"), "role")
    for route in ("pause", "start-clock", "pause"):
        greta.post(table.url(route), form)
    assert table.campaign.clock_held


def test_a_kept_answer_does_not_reach_whoever_has_lost_the_seat(table):
    greta = table.clients["gm"]
    form = filled(greta, table.url("table"), "role")
    first = greta.post(table.url("invite"), form)
    assert greta.post(table.url("invite"), form).url == first.url
    table.campaign.seats.filter(role="gm").update(role="spectator")
    again = greta.post(table.url("invite"), form)
    assert again.url == table.url("board") != first.url and not again.cookies
    assert table.campaign.invitations.count() == 1


def test_a_key_outlasts_signing_in_again_and_is_no_other_accounts(table):
    sent = {"item": "all", "text": "Yes"}
    for seat in (table.pia, table.pia, table.paul):
        signed_in(seat).post(table.url("talk"), sent, headers={"Idempotency-Key": "one"})
    assert table.campaign.remarks.count() == 2


@pytest.mark.django_db(transaction=True)
def test_a_process_killed_before_its_commit_leaves_the_key_unused_and_after_it_used():
    table = Table()

    def killed(after_the_commit):
        pid = os.fork()
        if not pid:
            owner, name = (Attempt, "keep") if after_the_commit else (Game, "finish")
            setattr(owner, name, lambda *arguments: os._exit(0))
            try:
                api.call(*call, **key)
            finally:
                os._exit(1)
        assert os.waitpid(pid, 0)[1] == 0

    api, call, key = Api(table.pia), ("POST", "/talk/all", {"text": "Yes"}), {"Idempotency-Key": "one"}
    for after_the_commit in (False, True):
        connection.close()
        killed(after_the_commit)
        assert table.campaign.remarks.count() == after_the_commit
    assert api.refusal(*call, **key) == (409, "answer-lost")
    assert table.campaign.remarks.count() == 1


@pytest.mark.django_db(transaction=True)
def test_orders_with_a_key_are_read_outside_any_transaction(monkeypatch):
    table, locked = Table(), []
    table.roll_unrest()
    monkeypatch.setattr(
        "operations.api.planning._orders", lambda *sent: locked.append(connection.in_atomic_block) or ([], [])
    )
    for api in [Api(table.pia)] * 2:
        api.ok("PUT", "/plan", {"text": ""}, **{"Idempotency-Key": "one"})
    assert locked == [False]


def test_a_twin_that_shares_no_file_lock_is_rolled_back(table):
    twin = Attempt("key", "call", timedelta(minutes=1))
    with attempting("key", "call", timedelta(minutes=2)), pytest.raises(Refused, match="not been done twice"):
        twin.save_receipt()
        say(table.pia, "all", "Yes")
    assert not table.campaign.remarks.exists()


def test_the_sweep_forgets_old_receipts_only(db):
    for key, hours in (("old", -1), ("new", 1)):
        Attempt(key, "call", timedelta(hours=hours)).keep(key)
    forget_expired()
    assert Receipt.objects.get().answer == "new"


def test_a_roll_waits_out_a_429_and_is_rolled_once_after_a_lost_reply(website, new_page):
    table, sent = meet_vixen(to_the_mission(Table())), []
    steps = len(table.happenings(MissionStep))
    page = open_as("pia", new_page(), website.url + table.url("mission"))

    def mishaps(route):
        if "preview=1" in route.request.post_data:
            route.continue_()
            return
        sent.append(route.request.headers["idempotency-key"])
        if len(sent) == 1:
            route.fulfill(status=429)
        elif len(sent) == 2:
            route.fetch()
            route.abort()
        else:
            route.continue_()

    page.get_by_label("Sneak").check()
    page.route(lambda url: url.endswith(table.url("mission-act")), mishaps)
    page.locator("#action .primary").click()
    expect(page.get_by_text("that may not have gone through")).to_be_visible()
    page.locator("#action .primary").click()
    expect(page.locator("[data-note=failed]")).to_be_hidden()
    assert sent == [sent[0]] * 3 and len(table.happenings(MissionStep)) == steps + 1
    expect(page.locator("#table")).to_have_count(1)
    expect(page.locator("#just-now")).to_contain_text("Sneak")
