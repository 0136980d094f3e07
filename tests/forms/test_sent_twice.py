"""A form that arrives twice acts once."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client

from tests.houserules.forms import values_of
from tests.support.browsing import open_as
from tests.support.cast import Table, signed_in
from tests.support.pages import soup_of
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
