import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.browsing import open_as
from tests.support.cast import Table

from .sheets import orders


@pytest.fixture
def valley(browser, transactional_db):
    table = Table()
    table.roll_unrest()
    return table


@pytest.fixture
def phone(valley, new_page, website):
    def open_plan(name, **options):
        page = new_page(base_url=website.url, viewport=PHONE, **options)
        return open_as(name, page, valley.url("plan"))

    return open_plan


def choose(page, *keys):
    for key in keys:
        page.locator(f"input[value={key}]").check()


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_two_players_plan_together_on_their_phones(valley, phone):
    pia, paul = phone("pia"), phone("paul")
    pia.get_by_role("link", name="Add an order").click()
    choose(pia, "badger-1", "cat", "purge")
    expect(pia.locator("#preview")).to_contain_text("67%")
    expect(pia.locator("#preview")).to_be_in_viewport(ratio=1)
    expect(pia.locator("#chance-type-assault")).to_have_text("0%")
    expect(pia.locator("input[value=purge]")).to_be_focused()
    assert fits(pia)
    pia.get_by_role("button", name="Save order").dblclick()
    expect(paul.locator(".order")).to_contain_text("Purge")
    assert fits(paul)

    for page in (pia, paul):
        page.get_by_role("link", name="Edit").click()
    pia.get_by_label("Note").fill("Half a thought")
    choose(paul, "sabotage")
    paul.get_by_role("button", name="Save order").click()
    expect(pia.locator("#preview")).to_contain_text("paul changed this order")
    expect(pia.get_by_label("Note")).to_have_value("Half a thought")
    pia.get_by_role("button", name="Save order").click()
    expect(pia.locator("#theirs")).to_contain_text("Sabotage")
    pia.get_by_role("button", name="Save order").click()
    expect(paul.locator(".order")).to_contain_text("Half a thought")
    assert orders(valley) == [("purge", "cat", "badger-1")]


def test_planning_works_without_javascript(valley, phone):
    pia = phone("pia", java_script_enabled=False)
    pia.get_by_role("link", name="Add an order").click()
    choose(pia, "purge", "cat", "badger-1")
    pia.get_by_role("button", name="Preview").click()
    expect(pia.locator("#preview")).to_contain_text("67%")
    pia.get_by_role("button", name="Save order").click()
    pia.get_by_role("button", name="I am ready").click()
    expect(pia.locator("#ready")).to_contain_text("not ready after all")
    pia.get_by_text("Remove", exact=True).click()
    pia.get_by_role("button", name="Yes, remove").click()
    expect(pia.locator("#plan")).to_contain_text("No orders yet")
