"""Double taps, lost connections, lost replies and second tabs lose no order and no note."""

from playwright.sync_api import expect

from insurgency.web.unsent import RECEIPT
from operations.models.orders import WrittenOrder
from tests.planning.sheets import set_tribe
from tests.support.browsing import require_fit_and_accessible
from tests.support.playing import LAPTOP, SHORT_PHONE, button, expect_plan, tap

CHANGE = "**/plan/change/"


def cut_off(page):
    page.context.route(CHANGE, lambda route: route.abort())


def lose_the_reply(route):
    route.fetch()
    route.abort()


def middle(control):
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


class Finger:
    """Taps with times of its own, so that a busy machine cannot pull a double tap apart."""

    def __init__(self, page):
        self.session, self.now = page.context.new_cdp_session(page), page.evaluate("Date.now()") / 1000

    def tap(self, point, after=2):
        self.now += after
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": self.now}
            self.session.send("Input.dispatchTouchEvent", touch)


def test_the_second_half_of_a_double_tap_presses_nothing_that_the_first_brought_up(valley, visit):
    theirs = valley.order("purge", "cat", "badger-1", by=valley.paul)
    page = visit("pia", valley.url("board"), viewport=SHORT_PHONE, has_touch=True, is_mobile=True)
    finger, controls_hit = Finger(page), 0
    finger.tap(middle(button(page, "Rabbit")))
    expect(page.locator("#offers")).to_be_visible()
    for offer in page.locator("#offers > *").evaluate_all("(all) => all.map((each) => each.id)"):
        finger.tap(point := middle(page.locator(f"#{offer}")))
        expect(page.locator("#lines > li:not(.pending)")).to_have_count(2)
        controls_hit += page.evaluate(
            "({x, y}) => !!document.elementFromPoint(x, y).closest('button')", point
        )
        finger.tap(point, after=0.4)
        expect(page.locator("#play")).to_have_attribute("data-view", "plan")
        assert len(valley.plan()) == 2
        finger.tap(middle(button(page, "Take back")))
        expect_plan(page, "Purge · Cat")
        finger.tap(middle(button(page, "Rabbit")))
        expect(page.locator("#offers")).to_be_visible()
    assert controls_hit and valley.plan() == [theirs]
    finger.tap(middle(button(page, "Close")))
    finger.tap(point := middle(button(page, "I am ready")))
    expect(button(page, "Not ready after all")).to_be_visible()
    finger.tap(point, after=0.4)
    finger.tap(middle(button(page, "Purge · Cat")))
    expect(page.get_by_label("Note")).to_be_visible()
    assert not page.evaluate("document.querySelector('#play[aria-busy]')")
    assert valley.campaign.seats.filter(ready=True).count() == 1


def test_a_double_click_counts_once_except_on_the_way_back_and_clearing_says_so(valley, visit):
    page = visit("pia", valley.url("board"), viewport=LAPTOP)
    tap(page, "Rabbit", "Sabotage", "Dog", "Purge", "Purge · Dog")
    button(page, "Move").dblclick()
    expect(button(page, "Move")).to_have_attribute("aria-pressed", "true")
    tap(page, "Close", "Clear the plan")
    expect(page.locator("#toasts")).to_contain_text("Orders removed: 2")
    button(page, "Take back").dblclick()
    expect_plan(page, "Sabotage · Rabbit")


def test_an_overtaken_order_stops_ready_and_stays_in_view_with_its_note_until_dismissed(valley, visit):
    mine = valley.order("purge", "cat", "players")
    page = visit("pia", valley.url("board"), viewport=SHORT_PHONE)
    held = []
    page.route(CHANGE, lambda route: held.append(route))
    tap(page, "Purge · Cat")
    page.get_by_label("Note").fill("<i>Through</i> the drain")
    tap(page, "Close", "I am ready")
    valley.change(valley.paul, [WrittenOrder("assault", "dog", ("players",))], [mine])
    held[0].continue_()
    expect(page.locator("#toasts")).to_contain_text("The plan has just changed")
    assert not valley.campaign.seats.filter(ready=True)
    unsaved = page.locator("#unsaved")
    expect(unsaved).to_be_in_viewport()
    page.unroute(CHANGE)
    tap(page, "Rat", "Purge")
    expect_plan(page, "Assault · Dog", "Purge · Rat")
    page.reload()
    for words in ("Not saved: Purge, Cat", "<i>Through</i> the drain", "paul has just changed"):
        expect(unsaved).to_contain_text(words)
    require_fit_and_accessible(page)
    tap(page, "Dismiss")
    page.reload()
    tap(page, "I am ready")
    expect(button(page, "Not ready after all")).to_be_visible()
    expect(unsaved).to_be_empty()


def test_what_the_seal_overtakes_stays_in_view_and_no_order_changes_its_number(valley, visit, pia):
    valley.order("purge", "ape", "reptile-1")
    valley.order("purge", "cat", "players")
    set_tribe(valley, "ape", population=0)
    expect(pia.locator("#lines .token")).to_have_text(["!", "1"])
    paul = visit("paul", valley.url("board"))
    tap(paul, "Type or paste orders")
    paul.locator("#plan-text").fill("Ember: Recruit at")
    cut_off(pia)
    tap(pia, "Rabbit", "Sabotage", "Purge · Cat")
    pia.get_by_label("Note").fill("Through the drain")
    valley.call_time()
    expect(pia.locator("#unsaved")).to_contain_text("Through the drain")
    pia.context.unroute(CHANGE)
    expect(pia.locator("#unsaved")).to_contain_text("Not saved: Sabotage, Rabbit")
    pia.reload()
    expect(pia.locator("#unsaved > *")).to_have_count(2)
    expect(pia.locator("#phase .line", has_text="Purge · Cat").locator(".token")).to_have_text("1")
    expect(paul.locator("#unsaved")).to_contain_text("Ember: Recruit at")


def test_a_note_whose_order_is_gone_is_kept_and_the_gms_leaves_a_shared_screen(valley, visit):
    valley.watch("raid", "ape")
    page = visit("greta", valley.url("board"), viewport=LAPTOP)
    tap(page, "Raid · Ape")
    page.get_by_label("Note").fill("A trap")
    valley.change(valley.gm, remove=valley.plan("gm"), side="gm")
    expect(button(page, "Put it back")).to_be_visible()
    tap(page, "Close")
    expect(page.locator("#unsaved")).to_contain_text("A trap")
    page.locator("#one-laptop summary").click()
    tap(page, "Lock the Watchers")
    expect(button(page, "The Resistance is ready")).to_be_visible()
    assert "A trap" not in page.content()


def test_two_offline_tabs_lose_no_order_even_if_both_are_closed(valley, pia):
    cut_off(pia)
    context, url = pia.context, pia.url
    second = context.new_page()
    second.goto(url)
    tap(pia, "Rabbit", "Sabotage")
    expect(second.locator("#lines > .pending")).to_have_count(1)
    tap(second, "Dog", "Purge")
    expect(pia.locator("#lines > .pending")).to_have_count(2)
    pia.close()
    second.close()
    context.unroute(CHANGE)
    third = context.new_page()
    third.goto(url)
    expect_plan(third, "Sabotage · Rabbit", "Purge · Dog")


def test_a_lost_reply_neither_brings_an_order_back_nor_posts_a_remark_twice(valley, pia):
    cut_off(pia)
    pia.route(CHANGE, lose_the_reply, times=1)
    with pia.expect_event("requestfailed", lambda request: "change" in request.url):
        tap(pia, "Rabbit", "Sabotage")
    (given,) = valley.plan()
    valley.change(valley.paul, remove=[given])
    pia.context.unroute(CHANGE)
    expect_plan(pia)
    assert valley.plan() == []

    pia.route("**/talk/", lose_the_reply, times=1)
    pia.get_by_text("Among the Resistance").click()
    box = pia.get_by_role("textbox", name="To the Resistance alone")
    box.fill("Tonight")
    box.press("Enter")
    expect(pia.locator("[data-note=failed]")).to_be_visible()
    pia.context.clear_cookies(name=RECEIPT)  # A lost reply sets no cookie, but Playwright has taken it.
    pia.reload()
    for posted in (1, 2):
        expect(box).to_have_value("Tonight")
        box.press("Enter")
        expect(box).to_have_value("")
        assert valley.campaign.remarks.count() == posted
        box.fill("Tonight")
