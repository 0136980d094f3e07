"""The GM's sheet on a phone, behind the curtain and on paper."""

import re

from django.conf import settings
from playwright.sync_api import expect

from operations.models import WatcherForce
from tests.support.browser import PHONE
from tests.support.cast import Table, signed_in

NOTE = "We meet behind the mill, and nobody brings a lamp. " * 5


def test_a_full_sheet_is_a_tap_away_and_prints_on_one_page(
    browser, transactional_db, new_page, website, tmp_path
):
    table = Table()
    table.play_round(
        ("sabotage", "ape", "players"),
        ("assault", "reptile", "reptile-1"),
        watchers=[("abductions", "rabbit"), ("handouts", "cat")],
    )
    WatcherForce.objects.update(capacity=100)
    table.roll_unrest()
    page = new_page(base_url=website.url, viewport=PHONE)
    session = signed_in("greta").cookies[settings.SESSION_COOKIE_NAME]
    page.context.add_cookies([{"name": session.key, "value": session.value, "url": website.url}])
    page.goto(table.url("board"))
    page.click("#spot-dog")
    expect(page.locator("#offer-patrol .offer-visibility")).to_have_text("Hidden from players")
    expect(page.locator("#offer-raid .offer-visibility")).to_be_visible()
    expect(page.locator("#offer-raid .offer-visibility")).to_have_text("The Resistance sees it")
    page.screenshot(path=tmp_path / "tiles.png")

    table.order("sabotage", "dog", "players", note=NOTE)
    for tribe, operation in zip(table.position.tribes, ["informers"] * 5 + ["drone-watch"] * 2, strict=False):
        table.watch(operation, tribe, note=NOTE)
    table.call_time()
    WatcherForce.objects.update(capacity=50)
    page.goto(table.url("board"))
    page.locator("#mission").get_by_role("link", name="The GM's sheet").click()
    expect(page.locator("#rumours li")).to_have_count(7)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    page.screenshot(path=tmp_path / "phone.png", full_page=True)
    for language, heading in (("en", "Rumours"), ("de", "Gerüchte")):
        page.context.add_cookies(
            [{"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "url": website.url}]
        )
        page.reload()
        expect(page.locator("#rumours h2")).to_have_text(heading)
        printed = page.pdf(path=tmp_path / f"{language}.pdf", prefer_css_page_size=True)
        assert len(re.findall(rb"/Type /Page\b", printed)) == 1

    page.goto(table.url("table-screen"))
    page.goto(table.url("gm-sheet"))
    expect(page.locator("#curtain")).to_be_visible()
    expect(page.locator("#gm-sheet")).to_be_hidden()
