"""From an empty data folder to the history chart, through a real `serve` and its Celery worker."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.playing import expect_plan, tap

PASSWORD = "otter by the weir"
TRIBES = ["Dog", "Ape", "Cat", "Rat", "Rabbit", "Reptile", "Bear", "Badger"]


def create_account(page, url, username):
    page.goto(url)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()


@pytest.mark.long
def test_a_gm_and_two_players_play_three_rounds_and_see_the_chart(served, new_page):
    gm, pia, paul = new_page(), new_page(viewport=PHONE), new_page(viewport=PHONE)
    create_account(gm, served.first_account_url, "greta")
    gm.get_by_label("Name of the campaign").fill("Rust and Thorns")
    gm.get_by_role("button", name="Start as GM").click()
    gm.get_by_role("button", name="Make a link").click()
    expect(gm.get_by_role("button", name="Copy the link")).to_be_visible()
    invitation = re.search(r"http://[^\"<\s]+/join/[\w-]+/", gm.content())[0]
    for player, name in [(pia, "pia"), (paul, "paul")]:
        player.goto(invitation)
        player.get_by_label("Your name").fill(name)
        player.get_by_role("button", name="Take your seat").click()

    for number, verdict in enumerate(["Success", "Failure", "Roll it"], 1):
        tap([pia, paul, gm][number - 1], "Roll unrest")
        expect(pia.locator("#prompt")).to_be_visible()
        tap(pia, "Rabbit", "Sabotage", "Sabotage · Rabbit")
        pia.get_by_label("Note").fill(f"Through the drain {number}")
        tap(pia, "Close")
        expect(paul.locator("#lines")).to_contain_text(f"Through the drain {number}")
        tap(paul, "Ember", "Reptile", "Spreading the Word")
        tap(gm, "Rabbit", "Fortify")
        expect_plan(pia, "Sabotage · Rabbit", "Spreading the Word · Reptile")
        assert "Through the drain" not in gm.content() and "Fortify" not in pia.content()
        for page in (pia, paul, gm):
            tap(page, "I am ready")

        expect(gm.locator("#mission")).to_contain_text(f"Through the drain {number}")
        tap(gm, verdict, "Keep the records", "Skip")
        tap(paul, "Skip")
        pia.get_by_role("link", name="Watch", exact=True).click()
        for told in ("Spreading the Word", "Sabotage"):
            expect(pia.locator("[data-beat]")).to_contain_text(told)
            assert not re.search("Fortify|Capacity", pia.locator("[data-beat]").inner_text())
            pia.get_by_role("link", name="Next").click()
        tap(pia, "Go on")

    for page in (gm, pia, paul):
        page.locator("#bar").get_by_role("link", name="Story").click()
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
