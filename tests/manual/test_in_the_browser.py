from playwright.sync_api import expect

from insurgency.manual.pages import GUIDES, REFERENCES
from tests.support.browser import PHONE
from tests.support.browsing import open_as, violations

TOO_WIDE = """[document.documentElement, ...document.querySelectorAll(".table-scroll")]
    .filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent.slice(0, 60))"""
# The name is in sight if it shares the emblem's line.
NAME_IS_COVERED = """(() => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const name = box(".wordmark span");
    return name.top < box(".wordmark img").bottom && name.right > box(".masthead nav").left;
})()"""


def test_the_manual_fits_a_phone_and_leads_back_to_where_it_was_opened(
    browser, transactional_db, table, new_page, website
):
    page = new_page(base_url=website.url, viewport=PHONE, locale="de-DE")
    page.route("**/*.webp", lambda route: None)
    for name in (*GUIDES, *REFERENCES):
        page.goto(f"/help/{name}/", wait_until="domcontentloaded")
        page.wait_for_function("getComputedStyle(document.querySelector('.help-bar')).position == 'sticky'")
        assert page.evaluate(TOO_WIDE) == [], name
        # No picture has arrived, and yet each has its room, or it would push the reader's section away.
        assert page.evaluate("[...document.querySelectorAll('main img')].every((each) => each.height > 50)")
    page.unroute_all(behavior="ignoreErrors")
    assert not list(violations(page))

    open_as("pia", page, table.url("team"))
    assert not page.evaluate(NAME_IS_COVERED)
    page.get_by_title("Hilfe").click()
    expect(page.get_by_role("heading", name="Im Team planen")).to_be_in_viewport()
    back = page.get_by_role("link", name="Zurück zum Spiel")
    expect(back).to_be_in_viewport()
    page.get_by_role("link", name="Alle Themen").click()
    page.get_by_role("link", name="Glossar").click()
    expect(back).to_have_attribute("href", website.url + table.url("team"))
