from playwright.sync_api import expect

from operations.play.invitations import invitation_path, invite
from tests.support.browsing import require_fit_and_accessible
from tests.support.cast import Table
from tests.support.playing import SHORT_PHONE, tap
from tribes.models import Role


def test_an_invited_guest_is_led_through_the_lesson_tap_by_tap_and_back(website, workers, new_page):
    table = Table()
    page = new_page(viewport=SHORT_PHONE, bypass_csp=True, reduced_motion="reduce")
    page.clock.install()
    page.goto(website.url + invitation_path(invite(table.gm, Role.PLAYER)))
    page.get_by_role("textbox").first.fill("Gina")
    tap(page, "Take your seat")
    page.locator("#who .onward").click()
    page.locator("#want .onward").press("Enter")
    page.get_by_role("button", name="Learn by playing").press("Enter")
    table.roll_unrest()
    gina = table.campaign.seats.get(name="Gina")
    table.ready(gina)
    page.get_by_role("button", name="Start the lesson").dblclick()
    words = page.locator("#lesson p:visible")
    expect(words).to_contain_text("Tap “Rabbit” on the map")
    require_fit_and_accessible(page)

    expect(page.locator("#welcome, #tip, #own-link")).to_have_count(0)
    expect(page.locator("#way-back")).not_to_contain_text("Your move")
    table.campaign.seats.update(ready=False)
    page.clock.fast_forward(15_000)
    expect(page.locator("#way-back")).to_contain_text("Your move")

    page.locator("#spot-rat").click()
    expect(words).to_contain_text("The lesson suggests “Rabbit”")
    tap(page, "Sabotage")
    expect(words).to_contain_text("That is a plan of your own")
    page.locator("#undo").click()

    for number, cells in ((1, 1), (2, 2), (3, 2)):
        for _cell in range(cells):
            page.locator(".spot.taught").click()
            page.locator(".offer.taught").click()
        expect(words).to_contain_text("Every cell has an order")
        page.locator("#go.taught").click()
        for beat in range(cells + 2):
            expect(page.locator(f"#beat-{number}-{beat}")).to_be_visible()
            expect(words).not_to_be_empty()
            page.locator("#go").click()

    expect(page.locator("#lesson-summary .seen")).to_have_count(4)
    page.locator("#buttons .primary").click()
    expect(page).to_have_url(website.url + table.url("board"))
    expect(page.locator("#pulse")).to_have_attribute("data-seat", f"player-{gina.number}")
