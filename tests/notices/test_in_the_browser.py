"""A round by post against a real `serve`, with its own beat and workers."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.cast import PASSWORD
from tests.support.receivers import Channel, MailServer
from tests.support.waiting import wait_until

CAST = f"""
from operations.play.campaigns import start_campaign
from tribes.models import Account
from operations.play.seats import add_seat
greta, pia = (Account.objects.create_user(n, n + "@example.org", {PASSWORD!r}) for n in ("greta", "pia"))
Account.objects.update(was_welcomed=True)
add_seat(start_campaign("Paradise Valley", greta), pia, "player")
"""
TIME_PASSES = """
from django.utils import timezone
from operations.models import Round
Round.objects.update(deadline=timezone.now())
"""


def sign_in(page, name, path):
    page.goto(path)
    page.fill("[name=username]", name)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    expect(page.locator("#status")).to_be_visible()
    return page


def test_a_round_passes_with_nobody_watching_and_everyone_hears_of_it(installation, new_page):
    with MailServer() as smtp, Channel() as channel:
        installation.env |= {
            "EMAIL_URL": f"smtp://127.0.0.1:{smtp.port}",
            "INSURGENCY_WEBHOOK_ORIGINS": channel.origin,
        }
        installation.serve()
        installation.python(CAST)
        gm = new_page(base_url=installation.url, timezone_id="Europe/Berlin")
        pia = new_page(base_url=installation.url, timezone_id="Asia/Tokyo", viewport=PHONE)
        sign_in(gm, "greta", "/campaigns/1/notices/")
        sign_in(pia, "pia", "/campaigns/1/")

        gm.get_by_label("Webhook address").fill(channel.address)
        gm.get_by_role("button", name="Save the channel").click()
        gm.get_by_role("button", name="Send a test").click()
        expect(gm.locator("#deliveries .badge")).to_have_text("Sent")

        gm.goto("/campaigns/1/deadline/")
        gm.get_by_label("Or after so many hours").fill("48")
        gm.get_by_label("Roll unrest as soon").check()
        gm.get_by_label("Publish the report as soon").check()
        gm.get_by_role("button", name="Save the pace").click()
        expect(gm.locator("#deadline")).to_contain_text("(Europe/Berlin)")
        gm.locator("#id_time").fill("10:00")
        gm.get_by_role("button", name="Move the deadline").click()
        expect(gm.locator("#status")).to_contain_text("10:00")
        expect(pia.locator("#phase")).to_contain_text(":00 JST (Asia/Tokyo)")
        wait_until(lambda: len(smtp.mails) == len(channel.posts) == 2)

        installation.python(TIME_PASSES)
        expect(pia.locator("#status")).to_contain_text("Round 2")
        wait_until(lambda: len(smtp.mails) == 6 and len(channel.posts) == 4)
        assert [mail["Subject"] for mail in smtp.mails if mail["To"] == "pia@example.org"] == [
            "Paradise Valley: Planning is open for round 1",
            "Paradise Valley: The report of round 1 is out",
            "Paradise Valley: Planning is open for round 2",
        ]
        assert channel.token not in installation.server.output
