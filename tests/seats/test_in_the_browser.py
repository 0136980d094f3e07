from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.cast import signed_in
from tribes.models import Account

from .conftest import table_path


def test_the_gm_invites_a_newcomer_and_sees_them_arrive(website, transactional_db, new_page, valley):
    gm = new_page(base_url=website.url, permissions=["clipboard-read", "clipboard-write"])
    session = signed_in("greta").cookies["sessionid"].value
    gm.context.add_cookies([{"name": "sessionid", "value": session, "url": website.url}])
    gm.goto(table_path(valley))
    gm.get_by_role("button", name="Make a link").click()
    expect(gm.get_by_alt_text("The link as a QR code")).to_be_visible()
    gm.get_by_role("button", name="Copy the link").click()
    expect(gm.get_by_role("button", name="Copied")).to_be_visible()

    phone = new_page(viewport=PHONE, timezone_id="America/Lima")
    phone.goto(gm.evaluate("navigator.clipboard.readText()"))
    phone.get_by_label("Your name").fill("nina")
    phone.get_by_role("button", name="Take your seat").click()
    expect(phone.get_by_text("Welcome to Paradise Lost.")).to_be_visible()

    expect(gm.locator("#seats")).to_contain_text("nina")
    assert Account.objects.get(guest_name="nina").time_zone == "America/Lima"
