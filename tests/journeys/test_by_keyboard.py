import re

from playwright.sync_api import expect

from tests.support.browsing import open_as, tab_to
from tests.support.cast import Table


def use(page, role, name):
    tab_to(page, page.get_by_role(role, name=re.compile(f"^{name}")).first)
    page.keyboard.press("Enter")


def test_a_round_is_played_and_watched_without_a_pointer(browser, workers, new_page, website):
    table = Table()
    table.campaign.seats.filter(pk=table.paul.pk).delete()
    pia, gm = (open_as(name, new_page(), website.url + table.url("board")) for name in ("pia", "greta"))
    use(pia, "button", "Roll unrest")
    expect(pia.locator("#announcer")).to_contain_text("Waiting for you")
    for name in ("Rabbit", "Sabotage"):
        use(pia, "button", name)
    expect(pia.locator("#announcer")).to_contain_text("Ordered: Sabotage, Rabbit")
    tab_to(pia, pia.locator("#cell-badger-1"))
    pia.keyboard.press("ArrowRight")
    pia.keyboard.press("Enter")
    for name in ("Rabbit", "Join Sabotage", "I am ready"):
        use(pia, "button", name)
    for name in ("Ape", "Handouts", "I am ready", "Success", "Publish the report"):
        use(gm, "button", name)
    use(pia, "link", "Watch")
    expect(pia.locator("[data-beat]")).to_contain_text("The players' cell, Ember")
    pia.keyboard.press("Enter")
    expect(pia.locator("[data-beat]")).to_contain_text("Handouts")
