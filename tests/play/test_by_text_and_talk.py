import re

from playwright.sync_api import expect

from operations.features.by_post.talk.services import say
from operations.play import spoken
from operations.play.invitations import invitation_path, invite
from tests.support.browser import PHONE
from tests.support.browsing import require_fit_and_accessible
from tribes.models import Role


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_guest_types_a_plan_sees_how_it_is_read_and_takes_it(valley, website, new_page):
    nina = new_page(base_url=website.url, viewport=PHONE)
    nina.goto(invitation_path(invite(valley.gm, Role.PLAYER)))
    nina.get_by_label("Your name").fill("Nina")
    press(nina, "Take your seat")
    press(nina, "Skip")
    nina.get_by_text("Keep your personal link").click()
    press(nina, "I have kept it")
    expect(nina.locator("#own-link")).to_have_count(0)
    press(nina, "Type or paste orders")
    text = nina.get_by_role("textbox", name="The plan as text")
    text.fill("Players: Recon at Cats\nEmber: Rec, Ape")
    expect(nina.locator("#text-problems")).to_contain_text("Line 2: “Rec” can be read in more than one way")
    expect(nina.locator("#read")).to_contain_text("% success")
    expect(nina.locator("#take-text")).to_be_disabled()
    require_fit_and_accessible(nina)
    theirs = valley.order("purge", "dog", "reptile-1")
    nina.reload()
    expect(text).to_have_value("Players: Recon at Cats\nEmber: Rec, Ape")
    text.fill(clash := "Players + Thistle + Ember: Recon at Cats")
    press(nina, "Make it the plan")
    expect(nina.locator("#unsaved")).to_contain_text("already has an order")
    expect(text).to_have_value(clash)
    valley.change(valley.pia, remove=[theirs])
    theirs = valley.order("purge", "cat", "badger-1")
    text.fill("// At dusk\nPlayers: Recon at Cats\nEmber: Recruit, Ape")
    expect(nina.locator("#text-problems")).to_contain_text("Line 1: The note belongs to no order")
    press(nina, "Make it the plan")
    expect(nina.locator("#lines > li:not(.pending)")).to_have_count(3)
    assert [order.type for order in valley.plan()] == [theirs.type, "reconnaissance", "recruitment"]
    press(nina, "Type or paste orders")
    expect(text).to_have_value(re.compile("Ember: Recruitment, Ape"))


def test_a_remark_reaches_its_room_at_once_and_the_gms_leaves_a_shared_screen(valley, visit, pia):
    paul, gm = (visit(name, valley.url("board")) for name in ("paul", "greta"))
    for page, room, box, words in (
        (pia, "Among the Resistance", "To the Resistance alone", "Apes <b>tonight</b>"),
        (gm, "The GM's notebook", "For your eyes only", "A trap"),
    ):
        page.get_by_text(room).click()
        page.get_by_role("textbox", name=box).fill(words)
        page.locator("[data-room][open]").get_by_role("button", name="Post").click()
        expect(page.locator("#talk .remarks").first).to_contain_text(words)
        expect(page.get_by_role("textbox", name=box)).to_have_value("")
    press(paul, "Discussion Unread 1")
    expect(paul.get_by_text("Apes <b>tonight</b>")).to_be_in_viewport()
    expect(paul.locator(".divider.new + .remark")).to_contain_text("tonight")
    say(valley.gm, "all", "Hurry up")
    expect(paul.locator("[data-room=all] .unread")).to_have_text("Unread 1")
    paul.get_by_text("At the whole table").click()
    expect(paul.get_by_text("Hurry up")).to_be_in_viewport()
    press(paul, "Close")
    paul.reload()
    expect(paul.locator("[data-room=all] .last-said")).to_have_attribute("data-words", "greta: Hurry up")
    expect(paul.locator(".unread:visible")).to_have_count(0)
    require_fit_and_accessible(pia)
    assert "tonight" not in gm.content()
    press(gm, "Close")
    spoken.lock_watchers(valley.gm, 1, 0)
    gm.get_by_role("link", name="Take down a spoken plan").click()
    expect(gm.locator("#talk")).to_be_hidden()
    assert "A trap" not in gm.content()


def test_one_button_copies_the_opening_post(valley, visit):
    gm = visit("greta", valley.url("board"), permissions=["clipboard-read", "clipboard-write"])
    gm.get_by_role("link", name="Copy the opening post").click()
    expect(gm.locator("#toasts")).to_contain_text("Copied: BBCode")
    assert "[b]How to write orders[/b]" in gm.evaluate("navigator.clipboard.readText()")
