import pytest
from playwright.sync_api import expect

from operations.features.setting_up.houserules.reading.rulesets import draft_ruleset
from tests.support.cast import Table

from .forms import in_force, pending, save


@pytest.fixture
def open_as_gm(new_page, website):
    table = Table()

    def open_page(route, **options):
        page = new_page(base_url=website.url, **options)
        session = table.clients["gm"].cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": website.url}])
        page.goto(table.url(route))
        return page

    return table, open_page


def test_the_map_is_edited_by_pointer_and_by_keyboard(open_as_gm):
    table, open_page = open_as_gm
    page = open_page("rules-map")
    dog, ape, rat = (page.locator(f".map-pin[data-key={key}]") for key in ("dog", "ape", "rat"))

    dog.drag_to(page.locator(".map-board"))
    expect(dog).to_have_attribute("aria-pressed", "false")
    dog.click()
    rat.click()
    expect(page.locator("#map-status")).to_have_text("Dog and Rat are now neighbours.")
    for key in ("ArrowLeft", "Shift+ArrowDown", "Enter"):
        ape.press(key)
    dog.press("Enter")
    page.get_by_role("button", name="Save and adopt").click()

    expect(page.get_by_text("it applies at once.").first).to_be_visible()
    rules = in_force(table).rules
    assert (rules.valley["dog"].x, rules.valley["dog"].y) == pytest.approx((50, 50), abs=1)
    assert (rules.valley["ape"].x, rules.valley["ape"].y) == (67, 24)
    assert {b for a, b in rules.borders if a == "dog"} == {"badger", "rat"}


def test_the_map_is_edited_without_a_script(open_as_gm):
    table, open_page = open_as_gm
    page = open_page("rules-map", java_script_enabled=False)
    expect(page.locator(".map-board")).to_be_hidden()
    page.locator(".spot summary").first.click()
    page.locator(".spot").first.get_by_label("Cat").check()
    page.get_by_role("button", name="Save to the draft").click()
    expect(page.locator(".draft")).to_contain_text("Now neighbours: Cat – Dog")
    page.locator(".draft summary").click()
    page.get_by_role("button", name="Discard").click()
    expect(page.get_by_text("The draft is discarded.")).to_be_visible()
    assert draft_ruleset(table.campaign) is None


def test_enter_saves_to_the_draft_and_resets_nothing(open_as_gm):
    table, open_page = open_as_gm
    save(table, "rules-numbers", members_per_cell=40)
    page = open_page("rules-numbers")
    page.locator("[name=unrest]").fill("2W6")
    page.keyboard.press("Enter")
    expect(page.locator(".draft")).to_contain_text("+1d6 → +2d6")
    assert len(pending(table)) == 2
