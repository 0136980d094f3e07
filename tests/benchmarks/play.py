"""A round in Chromium, against one real `serve`: taps, page loads, what fits, and the wait for the odds."""

import os
from itertools import cycle, islice
from statistics import median

from playwright.sync_api import expect, sync_playwright

from tests.support import needs
from tests.support.browser import FLAGS
from tests.support.browsing import open_as
from tests.support.cast import Table
from tests.support.large_plan import FOUR_TASKS, hidden_of_the_plan, tiles_astray, with_24_cells
from tests.support.playing import LAPTOP, SHORT_PHONE, TALL_PHONE, button

from .measure import report
from .pages import serving, twelve_cells

DELAY_MS = 100
HABITATS = ("Rabbit", "Ape", "Rat", "Dog", "Reptile")
OPERATIONS = ("Sabotage", "Purge", "Demonstration", "Recruitment")
# This times from the lifting of the finger to the frame after the one in which the odds are drawn.
STOPWATCH = """() => {
  window.waits = [];
  addEventListener("pointerup", ({ target, timeStamp }) => {
    if (!target.matches("[data-spot]")) return;
    const look = () => requestAnimationFrame(() => document.querySelector(".offer .odds")?.checkVisibility()
      ? setTimeout(() => waits.push(performance.now() - timeStamp)) : look());
    look();
  }, true);
}"""


class Counted:
    def __init__(self, browser, name, url, viewport, locale="en-GB"):
        self.page = open_as(name, browser.new_context(viewport=viewport, locale=locale).new_page(), url)
        self.taps = self.loads = 0
        self.page.on("load", lambda _: setattr(self, "loads", self.loads + 1))
        network = self.page.context.new_cdp_session(self.page)
        network.send("Network.enable")
        conditions = {"offline": False, "latency": DELAY_MS, "downloadThroughput": -1, "uploadThroughput": -1}
        network.send("Network.emulateNetworkConditions", conditions)

    def tap(self, *names):
        for name in names:
            button(self.page, name).click()
            self.taps += 1

    def hidden(self, locator):
        """Returns how many pixels of the element lie outside the window."""
        box = locator.bounding_box()
        return max(0, -box["y"]) + max(0, box["y"] + box["height"] - self.page.viewport_size["height"])


def main():
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    table = twelve_cells()
    table.campaign.seats.filter(pk=table.paul.pk).delete()
    large = with_24_cells(Table())
    large.roll_unrest()
    with serving() as host, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=needs.chromium(), args=FLAGS)
        url = f"http://localhost:{host.port}{table.url('board')}"
        gm, pia = Counted(browser, "greta", url, LAPTOP), Counted(browser, "pia", url, TALL_PHONE)
        gm.tap("Roll unrest")
        expect(pia.page.locator("#prompt")).to_be_visible()
        pia.page.evaluate(STOPWATCH)
        for habitat, operation in islice(zip(cycle(HABITATS), cycle(OPERATIONS)), 12):
            pia.tap(habitat)
            pia.page.locator("#offers").get_by_text(operation, exact=True).click()
            pia.taps += 1
        height = pia.page.evaluate("document.documentElement.scrollHeight")
        pia.tap("I am ready")
        expect(button(pia.page, "Not ready")).to_be_visible()
        assert len(table.plan()) == 12

        cut = gm.hidden(gm.page.locator("#map")) + gm.hidden(button(gm.page, "I am ready"))
        gm.tap("Ape", "Abductions", "Rabbit", "Patrol", "Rat", "Handouts", "Dog", "Drone Watch")
        gm.tap("I am ready", "Success", "Publish the report", "Skip")
        expect(button(gm.page, "Roll unrest")).to_be_visible()
        waits = pia.page.evaluate("waits")

        url = f"http://localhost:{host.port}{large.url('board')}"
        lone = Counted(browser, "pia", url, SHORT_PHONE)
        astray = []
        for habitat, tribes, operation in FOUR_TASKS:
            lone.tap(habitat, *tribes)
            astray += tiles_astray(lone.page)
            lone.tap(operation)
        expect(lone.page.locator("#lines > .pending")).to_have_count(0)
        assert len(large.plan()) == 24
        unseen = hidden_of_the_plan(lone.page)
        lone.tap("I am ready")
        expect(button(lone.page, "Not ready")).to_be_visible()

        large.change(large.pia, remove=large.plan())
        german = Counted(browser, "pia", url, SHORT_PHONE, locale="de")
        german.page.locator("#spot-ape").click()
        astray += tiles_astray(german.page)

    report("Twelve orders and Ready at 390 x 844: taps", pia.taps, 30)
    report("Twelve orders and Ready at 390 x 844: page loads", pia.loads, 0)
    report("Height of the play screen there / the window", height / TALL_PHONE["height"], 1)
    report("The GM's round with four orders: taps", gm.taps, 14)
    report("The GM's round with four orders: page loads", gm.loads, 0)
    report("The map and Ready at 1366 x 768: pixels out of view", cut, 0)
    report("24 cells to four tasks and Ready at 390 x 664: taps", lone.taps, 20)
    report("That plan: pixels out of view", unseen, 0)
    report(
        "Tiles cut or out of the thumb's reach, English and German", len(astray), 0, detail=" ".join(astray)
    )
    detail = f"median {median(waits):.0f} ms, slowest {max(waits):.0f} ms of {len(waits)}"
    report(f"Slowest tap to odds / network delay of {DELAY_MS} ms", max(waits) / DELAY_MS, 1, detail=detail)
