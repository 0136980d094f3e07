import gzip

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.browsing import open_as, require_fit_and_accessible
from tests.support.cast import Table


@pytest.fixture
def valley(browser, transactional_db):
    table = Table()
    table.roll_unrest()
    return table


@pytest.fixture
def phone(valley, new_page, website):
    return lambda name, **options: open_as(
        name,
        new_page(base_url=website.url, viewport=PHONE, **options),
        website.url + valley.url("plan"),
    )


def test_players_pick_from_the_grid_pin_and_take_advice(valley, phone):
    pia, paul = phone("pia"), phone("paul")
    pia.get_by_role("link", name="Compare the odds").click()
    pia.get_by_role("link", name="Thistle").click()
    require_fit_and_accessible(pia)
    pia.get_by_role("button", name="Assault, Rabbit").click()
    expect(paul.locator("#outlook")).to_contain_text("The chance of losing a cell or more is 60%")
    pia.get_by_role("button", name="Pin Assault").click()
    expect(paul.get_by_role("button", name="Pinned Assault")).to_be_visible()

    pia.get_by_role("link", name="Suggest a plan").click()
    pia.get_by_label("Stir up the tribes").check()
    expect(pia.locator("#take [name=aim]")).to_have_value("stir")
    expect(pia.get_by_label("Stir up the tribes")).to_be_focused()
    require_fit_and_accessible(pia)
    pia.get_by_role("button", name="Put it in the draft").click()
    expect(paul.locator(".order")).to_have_count(3)
    require_fit_and_accessible(paul)

    responses = []
    paul.on("response", lambda response: responses.append(response))
    paul.reload()
    assert sum(len(gzip.compress(each.body())) for each in list(responses) if each.status == 200) < 150_000


@pytest.mark.parametrize("script", [True, False], ids=["with JavaScript", "without"])
def test_the_gm_takes_advice(valley, phone, script):
    greta = phone("greta", java_script_enabled=script)
    greta.get_by_role("link", name="Suggest a plan").click()
    greta.get_by_label("Hunt the cells").check()
    if not script:
        greta.get_by_role("button", name="Suggest", exact=True).click()
    expect(greta.locator("#take [name=aim]")).to_have_value("hunt")
    greta.get_by_role("button", name="Something less obvious").click()
    expect(greta.locator("#take input[name=variant]")).to_have_value("1")
    if script:
        require_fit_and_accessible(greta)
    suggested = greta.locator(".order header").all_inner_texts()
    greta.get_by_role("button", name="Put it in the draft").click()
    expect(greta.locator("#plan .order header")).to_have_text(suggested, use_inner_text=True)
