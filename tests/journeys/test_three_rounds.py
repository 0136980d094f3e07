"""From an empty data folder to the history chart, through a real `serve` and its Celery worker."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE

PASSWORD = "otter by the weir"
TRIBES = ["Dog", "Ape", "Cat", "Rat", "Rabbit", "Reptile", "Bear", "Badger"]


def create_account(page, url, username):
    page.goto(url)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()


def open_tab(page, name):
    page.locator("#tabs").get_by_role("link", name=name, exact=True).click()


def next_step(page, label):
    """Press what the status bar offers, once the live page has caught up."""
    page.locator("#status .button", has_text=label).click()


def give_order(page, operation, habitat, cell=None, note=""):
    page.get_by_role("link", name="Add an order").click()
    page.locator(f"[name=type][value={operation}]").check()
    page.locator(f"[name=habitat][value={habitat}]").check()
    if cell:
        page.locator(f"[name=cells][value={cell}]").check()
        expect(page.locator("#preview")).to_contain_text("%")
    page.get_by_label("Note").fill(note)
    page.get_by_role("button", name="Save order").click()


@pytest.mark.long
def test_a_gm_and_two_players_play_three_rounds_and_see_the_chart(served, new_page):
    gm, pia, paul = new_page(), new_page(viewport=PHONE), new_page(viewport=PHONE)
    create_account(gm, served.first_account_url, "greta")
    gm.get_by_label("Name of the campaign").fill("Rust and Thorns")
    gm.get_by_role("button", name="Start as GM").click()
    gm.get_by_role("link", name="Invite players").click()
    gm.get_by_role("button", name="Make a link").click()
    expect(gm.get_by_role("button", name="Copy the link")).to_be_visible()
    invitation = re.search(r"http://[^\"<\s]+/join/[\w-]+/", gm.content())[0]
    create_account(pia, invitation, "pia")
    create_account(paul, invitation, "paul")

    for number, verdict in enumerate(["Success", "Failure", "Roll it"], 1):
        next_step([pia, paul, gm][number - 1], "Roll unrest")
        for page in (pia, paul):
            open_tab(page, "Board")
            next_step(page, "Plan the operations")
        next_step(gm, "Plan for the Watchers")
        give_order(pia, "sabotage", "rabbit", "players", f"Through the drain {number}")
        expect(paul.locator("#plan")).to_contain_text(f"Through the drain {number}")
        give_order(paul, "spreading-the-word", "reptile", "reptile-1")
        give_order(gm, "fortify", "rabbit", note="Steel doors")
        expect(pia.locator("#plan")).to_contain_text("Spreading the Word")
        assert "Through the drain" not in gm.content() and "Steel doors" not in pia.content()
        for page in (pia, paul, gm):
            page.get_by_role("button", name="I am ready").click()

        next_step(gm, "Enter the outcome")
        expect(gm.locator("#rolls")).to_contain_text(f"Through the drain {number}")
        gm.get_by_label(verdict, exact=True).check()
        gm.get_by_role("button", name="Enter the outcome").click()
        gm.get_by_role("button", name="Keep the records").click()
        expect(gm.locator("#report")).to_contain_text("Before and after")

        open_tab(pia, "Board")
        pia.get_by_role("link", name=f"Report of round {number}").click()
        expect(pia.locator("#report")).to_contain_text("Sabotage")
        assert not re.search("Fortify|Steel doors|Capacity", pia.locator("#report").inner_text())

    for page in (gm, pia, paul):
        open_tab(page, "History")
        chart = page.locator(".js-plotly-plot").first
        expect(chart.locator(".scatterlayer .trace").first).to_be_visible()
        lines = {
            line["name"]: line["y"] for line in chart.evaluate("chart => chart.data") if line.get("name")
        }
        assert [lines[tribe][0] for tribe in TRIBES] == [5, 45, 10, 25, 65, 25, 10, 25]
        # Nobody went near the dogs, so only unrest has moved them: 1 to 6 a round.
        assert all(
            1 <= after - before <= 6
            for before, after in zip(lines["Dog"][:3], lines["Dog"][1:4], strict=True)
        )

    ran = served.python(
        "from operations.models import PhaseRequest as R; "
        "print(*R.objects.exclude(done_at=None).order_by('step').values_list('phase', flat=True))"
    )
    assert ran.split() == ["insurgency", "planning", "execution", "records"] * 3
