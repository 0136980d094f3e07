from django.conf import settings
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.cast import Table, signed_in


def test_an_omen_and_a_secret_reach_a_players_open_board(browser, transactional_db, new_page, website):
    table = Table()
    table.roll_unrest()

    def phone(name, route):
        page = new_page(base_url=website.url, viewport=PHONE)
        session = signed_in(name).cookies[settings.SESSION_COOKIE_NAME]
        page.context.add_cookies([{"name": session.key, "value": session.value, "url": website.url}])
        page.goto(table.url(route))
        return page

    pia, gm = phone("pia", "board"), phone("greta", "key-events")
    gm.get_by_role("link", name="A tribe in revolt").click()
    gm.locator("[name=value0]").fill("65")
    gm.get_by_text("Add to the condition").first.click()
    gm.locator("[name=measure1]").select_option(label="Round")
    gm.locator("[name=value1]").fill("1")
    assert gm.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    gm.get_by_role("button", name="Save key event").click()
    gm.get_by_role("link", name="Play").click()
    expect(gm.locator("#key-event-1")).to_contain_text("Round: at least 1")
    gm.get_by_role("button", name="Fire it").click()
    expect(pia.locator(".tiding")).to_contain_text("Smoke stands over a checkpoint.")

    gm.goto(table.url("reveal"))
    gm.get_by_role("button", name="Drone Watch").click()
    gm.get_by_role("button", name="Reveal it").click()
    expect(pia.locator("#intelligence")).to_contain_text("Success dice −2")
