from playwright.sync_api import expect

from operations.features.by_post.talk.services import say
from operations.play.invitations import invitation_path, invite
from operations.play.seats import remove
from tests.support.browser import PHONE
from tests.support.cast import Table, signed_in
from tribes.models import Account, Role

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
    expect(phone.locator("#welcome")).to_contain_text("Paradise Lost")

    expect(gm.locator("#seats")).to_contain_text("nina")
    assert Account.objects.get(guest_name="nina").time_zone == "America/Lima"


def test_a_nosy_gm_gets_no_secret_and_a_friend_is_let_in_with_one_tap(website, transactional_db, new_page):
    table = Table()
    table.roll_unrest()
    say(table.pia, "players", "Hushremark")
    table.order("purge", "ape", "players", note="Hushorder")

    def seated_page(name, **options):
        page = new_page(base_url=website.url, **options)
        session = signed_in(name).cookies["sessionid"].value
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": website.url}])
        return page

    pia, nosy = seated_page("pia", viewport=PHONE), seated_page("greta", viewport=PHONE)
    pia.goto(table.url("board"))
    nosy.goto(table.url("table"))
    nosy.goto(invitation_path(invite(table.gm, Role.PLAYER)))
    expect(nosy.get_by_text("Send it to your players")).to_be_visible()
    nosy.context.clear_cookies(name="sessionid")
    nosy.reload()
    expect(nosy.get_by_text("Open the link on your own device.")).to_be_visible()
    # The server cannot tell the GM's second browser from a friend's.
    nosy.context.clear_cookies()
    nosy.reload()
    nosy.get_by_label("Your name").fill("Nina")
    nosy.get_by_role("button", name="Take your seat").click()
    nosy.get_by_role("button", name="Skip").click()
    expect(nosy.get_by_text("You are waiting to be let in.")).to_be_visible()
    assert "Hush" not in nosy.content()
    gm = seated_page("greta")

    pia.get_by_role("button", name="Let Nina in").click()
    expect(nosy.get_by_text("Hushremark")).to_be_attached()

    for seat in table.campaign.seats.filter(name__in=["paul", "Nina"]):
        remove(table.gm, seat.number)
    gm.goto(table.url("table"))
    gm.locator("li", has_text="pia").get_by_text("Locked out?").click()
    gm.get_by_role("button", name="Make a link to this seat").first.click()
    expect(pia.get_by_text("greta has made a link to your seat.")).to_be_visible()
    nosy.context.clear_cookies()
    nosy.goto(gm.get_by_label("Link for the seat of pia").input_value())
    nosy.get_by_role("button", name="Go on as pia").click()
    expect(nosy.locator("#welcome")).to_contain_text("Paradise Valley")
    assert "Hush" not in nosy.content()

    pia.reload()
    pia.get_by_role("button", name="take my seat back").click()
    expect(pia.get_by_text("Hushremark")).to_be_attached()
    assert "Hushorder" in pia.content()
