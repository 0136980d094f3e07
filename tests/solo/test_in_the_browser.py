from playwright.sync_api import expect

from operations.features.advisors.solo.happenings import AdvisorAsked
from tests.support.browser import PHONE
from tests.support.browsing import open_as, require_fit_and_accessible
from tests.support.playing import tap

from .support import ending_at, play, solo_table


def test_the_result_plays_by_itself_and_leads_to_the_end_on_one_phone_screen(website, new_page, monkeypatch):
    ending_at(monkeypatch, ("uprising", 8), ("population", 1), ("no-cells", 1), ("time", 1))
    solo = solo_table()
    page = open_as("pia", new_page(viewport=PHONE, bypass_csp=True), website.url + solo.url("board"))
    expect(page.locator("#gauges .gauge")).to_have_count(4)
    require_fit_and_accessible(page)
    assert page.evaluate("document.documentElement.scrollHeight") == PHONE["height"]

    page.locator("#suggest").click()
    tap(page, "Plan by myself")
    assert not solo.happenings(AdvisorAsked)
    page.locator("#suggest").click()
    tap(page, "Ask the advisor")
    expect(page.locator("#suggested li").first).to_be_visible()
    assert solo.happenings(AdvisorAsked)

    play(solo)
    expect(page.locator("[data-beat]:not(#beat-1-0)")).to_be_visible()
    page.locator("#buttons .primary").click()
    expect(page.locator("#score")).to_be_visible()
    page.emulate_media(reduced_motion="reduce")
    page.reload()
    expect(page.locator(".mistake-map")).to_be_visible()
    require_fit_and_accessible(page)

    tap(page, "Play again")
    expect(page.get_by_role("button", name="I am ready")).to_be_visible()
    assert solo.url("board") not in page.url
