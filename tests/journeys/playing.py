"""A GM and two players, each on a page of their own, from the first account to the end of a round."""

import re

from playwright.sync_api import expect

from tests.support.playing import expect_plan, tap

PASSWORD = "otter by the weir"


def create_account(page, url, username):
    page.goto(url)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()


def seat_a_table(first_account_url, gm, pia, paul):
    create_account(gm, first_account_url, "greta")
    gm.get_by_label("Name of the campaign").fill("Rust and Thorns")
    gm.get_by_role("button", name="Start as GM").click()
    gm.get_by_role("button", name="Make a link").click()
    gm.get_by_role("button", name="This computer").click()
    expect(gm.get_by_role("button", name="Copy the link")).to_be_visible()
    invitation = re.search(r"http://[^\"<\s]+/join/[\w-]+/", gm.content())[0]
    for player, name in [(pia, "pia"), (paul, "paul")]:
        player.goto(invitation)
        player.get_by_label("Your name").fill(name)
        player.get_by_role("button", name="Take your seat").click()
        player.get_by_role("button", name="Skip").click()


def play_a_round(number, verdict, gm, pia, paul):
    tap([pia, paul, gm][number - 1], "Roll unrest")
    expect(pia.locator("#prompt")).to_be_visible()
    pia.locator("#cell-players").click()
    tap(pia, "Rabbit", "Sabotage", "Sabotage · Rabbit")
    pia.get_by_label("Note").fill(f"Through the drain {number}")
    tap(pia, "Close")
    expect(paul.locator("#lines")).to_contain_text(f"Through the drain {number}")
    tap(paul, "Ember", "Reptile", "Spreading the Word")
    tap(gm, "Rabbit", "Fortify")
    expect_plan(pia, "Sabotage · Rabbit", "Spreading the Word · Reptile")
    assert "Through the drain" not in gm.content() and "Fortify" not in pia.content()
    # Pia leaves the cell that she leads idle, and is warned once.
    tap(pia, "My part is done")
    expect(pia.locator("#toasts")).to_contain_text("Without an order: Thistle")
    tap(paul, "My part is done")
    tap(gm, "I am ready")
    expect(pia.locator("#ready .success")).to_have_count(2)
    tap(pia, "My part is done")

    expect(gm.locator("#mission")).to_contain_text(f"Through the drain {number}")
    tap(gm, verdict, "Publish the report", "Skip")
    tap(paul, "Skip")
    pia.get_by_role("link", name="Watch", exact=True).click()
    for told in ("Spreading the Word", "Sabotage"):
        expect(pia.locator("[data-beat]")).to_contain_text(told)
        assert not re.search("Fortify|Capacity", pia.locator("[data-beat]").inner_text())
        pia.get_by_role("link", name="Next").click()
    tap(pia, "Go on")
