import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.cast import Table

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_gm_corrects_undoes_and_deletes_while_a_player_watches(website, new_page):
    table = Table()
    table.play_round(("recruitment", "rabbit", "players"), ("purge", "rat", "badger-1"))

    def page_of(role, **options):
        page = new_page(base_url=website.url, **options)
        cookies = table.clients[role].cookies.values()
        page.context.add_cookies([{"name": c.key, "value": c.value, "url": website.url} for c in cookies])
        return page

    gm, player = page_of("gm"), page_of("player", viewport=PHONE)
    player.goto(table.url("board"))
    gm.goto(table.url("campaign"))
    gm.get_by_role("link", name="Corrections").click()
    gm.get_by_role("link", name="Correct : Dog").click()
    gm.get_by_label("Population").fill("150")
    gm.get_by_label("Reason").fill("The flood")
    gm.get_by_role("button", name="Save the correction").click()
    expect(player.get_by_text("200 → 150. Reason: The flood")).to_be_visible()
    gm.get_by_role("link", name="Correct : Capacity").click()
    gm.get_by_label("Capacity").fill("60")
    gm.get_by_label("Reason").fill("A hangar burned")
    gm.get_by_role("button", name="Save the correction").click()

    gm.get_by_role("link", name="Undo a phase or round").click()
    gm.get_by_role("link", name="The last round").click()
    expect(gm.get_by_text("The 2 corrections made since then are taken back too.")).to_be_visible()
    gm.get_by_role("button", name="Undo this").click()
    expect(player.locator(".notice", has_text="round 1 starts again")).to_be_visible()
    expect(player.get_by_text("Plans were seen", exact=True)).to_be_visible()

    gm.goto(table.url("delete-campaign"))
    gm.get_by_label("Type the campaign's name").fill("Paradise Valley")
    gm.get_by_role("button", name="Delete the campaign").click()
    assert player.reload().status == 404
    gm.get_by_role("button", name="Restore").click()
    expect(gm.get_by_text("Paradise Valley is back")).to_be_visible()
    assert player.reload().status == 200
