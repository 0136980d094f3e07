import time

from playwright.sync_api import expect

from tests.support.browsing import require_fit_and_accessible
from tests.support.playing import LAPTOP, button, tap


def beat(page):
    return page.locator("[data-beat]")


def test_the_gm_walks_through_it_in_private_and_then_leads_the_table_screen(valley, visit, pia):
    valley.order("spreading-the-word", "rabbit", "players")
    valley.watch("handouts", "ape")
    valley.call_time()
    gm = visit("greta", valley.url("board"), viewport=LAPTOP)
    screen = visit("sam", valley.url("table-screen"), viewport={"width": 1280, "height": 720})
    gm.get_by_role("textbox", name="Note").fill("Over the wall")
    tap(gm, "Success")
    expect(gm.get_by_role("heading", name="What the report will change")).to_be_visible()
    gm.get_by_role("link", name="Walk through the rolls").click()
    expect(beat(gm)).to_contain_text("Over the wall")
    assert "Over the wall" not in screen.content() + pia.content()
    gm.get_by_role("link", name="Skip", exact=True).click()
    tap(gm, "Publish the report")
    expect(gm.locator("#status")).to_contain_text("go on by itself")
    valley.work()
    for page in (pia, screen):
        expect(beat(page)).to_contain_text("The report of round 1 is out")
    rabbit = screen.locator("[data-habitat=rabbit] .insurgency")
    before = rabbit.text_content()
    tap(gm, "Tell it")
    expect(beat(screen)).to_contain_text("Over the wall")
    expect(rabbit).not_to_have_text(before)
    expect(screen.locator("#marks .glow")).to_be_visible()
    gm.keyboard.press("ArrowRight")
    expect(beat(screen)).to_contain_text("Handouts")
    assert screen.evaluate("document.documentElement.scrollHeight") == 720
    tap(gm, "Skip")
    expect(screen.get_by_role("heading", name="Last round")).to_be_visible()
    expect(beat(pia)).to_contain_text("The report of round 1 is out")


def test_under_reduced_motion_the_beats_stand_still(valley, visit):
    valley.play_round(("spreading-the-word", "rabbit", "players"), watched=False)
    running = {}
    for motion in ("reduce", "no-preference"):
        page = visit("pia", valley.url("board"), reduced_motion=motion)
        page.get_by_role("link", name="Watch").click()
        expect(beat(page)).to_contain_text("Spreading the Word")
        running[motion] = page.evaluate("document.getAnimations().length")
    assert running["reduce"] == 0 < running["no-preference"]
    page.wait_for_function("() => document.getAnimations().length === 0")
    require_fit_and_accessible(page)
    page.get_by_role("link", name="Next").click()
    tap(page, "Go on")
    expect(button(page, "Roll unrest")).to_be_visible()


def test_no_figure_of_the_report_is_cut_at_320_px(valley, visit):
    valley.play_round(("purge", "rabbit", "players"), watchers=[("abductions", "dog")])
    page = visit("pia", valley.url("round", 1), viewport={"width": 320, "height": 640}, locale="de-DE")
    table, card = (
        page.locator(".changes").bounding_box(),
        page.locator(".card:has(> .changes)").bounding_box(),
    )
    assert table["x"] + table["width"] <= card["x"] + card["width"] <= 320


def test_a_second_tap_where_ready_stood_does_not_decide_the_mission(valley, visit):
    valley.order("purge", "ape", "players")
    gm = visit("greta", valley.url("board"))
    gm.clock.install()
    gm.clock.pause_at(time.time() + 1)
    valley.call_time()
    gm.clock.run_for(1100)
    failure = gm.get_by_role("button", name="Failure")
    expect(failure).to_have_css("pointer-events", "none")
    gm.clock.resume()
    expect(failure).to_have_css("pointer-events", "auto")
