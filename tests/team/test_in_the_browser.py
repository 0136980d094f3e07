import re

from playwright.sync_api import expect

from tests.support.browsing import open_as, require_fit_and_accessible
from tests.support.playing import LAPTOP, button, tap

from .support import five_players, marked, mission, planned_mission, team_of

PHONE = {"width": 390, "height": 664}


def order(page, habitat, operation):
    page.locator(f"#spot-{habitat}").click()
    page.locator(f"#offer-{operation}").click()
    expect(page.locator("#lines .pending")).to_have_count(0)


def test_a_player_comes_back_answers_a_teammate_orders_votes_and_is_done(new_page, website, transactional_db):
    table = five_players()
    table.catch_up()
    table.roll_unrest()
    first, *others = team_of(table, table.pia).own_cells
    table.order("sabotage", "ape", "players", by=table.paul, note="The fence is weak")
    table.order("purge", "rat", first, by=table.pat)
    pia = open_as("pia", new_page(base_url=website.url, viewport=PHONE), table.url("board"))
    expect(pia.locator("#since")).to_contain_text("paul changed the mission")
    expect(pia.locator("#replaced")).to_contain_text("pat gave")
    require_fit_and_accessible(pia)
    tap(pia, "Put mine back")
    expect(pia.locator("#replaced p")).to_have_count(0)

    for _ in range(3):
        order(pia, "rabbit", "demonstration")
    expect(pia.locator("#since p")).to_have_count(0)
    tap(pia, "Propose another")
    order(pia, "cat", "reconnaissance")
    expect(pia.locator(".proposal[aria-pressed=true]")).to_contain_text("Reconnaissance · Cat")
    assert planned_mission(table) == ("sabotage", "ape")

    peg = open_as("peg", new_page(base_url=website.url, viewport=LAPTOP), table.url("board"))
    expect(peg.locator("#since")).to_contain_text("paul")
    tap(peg, "Vote for Reconnaissance")
    expect(pia.locator(".proposal[aria-pressed=true]")).to_contain_text("In the plan")
    assert mission("reconnaissance", "cat") in table.plan()

    tap(pia, "My part is done")
    expect(pia.locator("#toasts")).to_contain_text("Without an order")
    order(pia, "dog", "purge")
    expect(pia.locator("#prompt")).to_have_text(re.compile("Others lead the remaining cells"))
    assert {cell for each in table.plan() for cell in each.cells} == {"players", first, *others}
    tap(pia, "My part is done")
    expect(button(pia, "Not ready")).to_be_visible()
    assert marked(table) == {"pia"}
