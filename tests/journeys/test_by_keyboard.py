from playwright.sync_api import expect

from tests.support.browsing import open_as
from tests.support.cast import Table


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(120):
        page.keyboard.press("Tab")
        if target.evaluate("element => element === document.activeElement"):
            expect(target).not_to_have_css("outline-style", "none")
            return
    raise AssertionError(f"Tab never reaches {target}")


def use(page, role, name):
    tab_to(page, page.get_by_role(role, name=name).first)
    page.keyboard.press("Enter")


def test_a_player_plans_and_reads_the_report_without_a_pointer(browser, workers, new_page, website):
    table = Table()
    pia = open_as("pia", new_page(), website.url + table.url("board"))
    use(pia, "button", "Roll unrest")
    expect(pia.locator("#announcer")).to_contain_text("Waiting for you")
    use(pia, "link", "Plan the operations")
    use(pia, "link", "Suggest a plan")
    use(pia, "button", "Put it in the draft")
    expect(pia.locator("#plan .order").first).to_be_visible()
    table.play_round()
    use(pia, "link", "History")
    use(pia, "link", "Round 1")
    expect(pia.locator(".recap")).to_contain_text("Your own mission")
