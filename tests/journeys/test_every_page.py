"""Every page of the table of routes, as each role, with the longest names that can be typed."""

import re
from random import Random

import pytest

from operations.features.advisors.demo import play_rounds
from operations.features.missions.actions import ACTIONS
from operations.play.campaigns import rename_cell
from tests.history.saga import reveal
from tests.secrecy.roles import PUBLIC_TOKEN
from tests.secrecy.routes import ROUTES, address, client_of, each_subject
from tests.support.browser import DESKTOP, PHONE
from tests.support.browsing import open_as, violations
from tests.support.cast import Table
from tribes.models import Campaign

# The styles alone exceed `LEAST_BYTES`, so a page below that was not weighed whole.
LEAST_BYTES, MOST_BYTES = 12_000, 150_000
PEOPLE = {"gm": "greta", "player": "pia"}
LIGHT_GERMAN_PHONE = {"viewport": PHONE, "color_scheme": "light", "locale": "de-DE"}
DARK_ENGLISH_DESKTOP = {"viewport": DESKTOP, "color_scheme": "dark", "locale": "en-GB"}
# What looks different once the plans are sealed, once the mission is over, and at the end.
LATER = ("board", "table-screen", "mission", "round", "debrief")
# Pages with colours of their own. tests/look has the shared parts in both themes.
COLOURFUL = (
    "home",
    "history",
    "charts",
    "chronicle",
    "luck",
    "round-dice",
    "key-events",
    "rules",
    "rules-map",
    "table",
)
# Room runs out on a phone, so both sides go everywhere there. The public's pages are a player's, less parts.
# A tour is split by routes and not by roles, since two roles mostly get the same kinds of element at a route.
FIRST = [name for name in ROUTES if name not in LATER][: len(ROUTES) * 2 // 3]
REST = [name for name in ROUTES if name not in FIRST]
TOURS = {
    "phone-play": (LIGHT_GERMAN_PHONE, {"gm": REST, "player": REST, "public": LATER}),
    "phone-campaign": (LIGHT_GERMAN_PHONE, {"gm": FIRST, "player": FIRST}),
    "desktop": (DARK_ENGLISH_DESKTOP, {"gm": (*LATER, *COLOURFUL), "player": ("board", "talk")}),
}


def lived_in():
    table = Table("Donaudampfschifffahrtsgesellschaftskapitänswitwenrentenauszahlungsstelle im Tal")
    Campaign.objects.update(public_token=PUBLIC_TOKEN)
    each_subject("prepare", table)
    rename_cell(table.pia, "reptile-1", "W" * 60)
    with table.seeds():
        play_rounds(table.campaign, 3, Random(1))
    each_subject("gm_secrets", table, "a")
    each_subject("player_secrets", table, "a")
    table.round.operations.all().delete()
    table.order("sabotage", "rabbit", "players", note="At dusk")
    return table


def pages(table, role, names):
    for name in names:
        route = ROUTES[name]
        if route.method == "get" and role in route.who and name != "pulse":
            for url in (f"{address(table, name, role)}?{query}" for query in ("", *route.queries[:1])):
                response = client_of(table, role).get(url)
                is_page = (
                    response.get("Content-Type", "").startswith("text/html")
                    and b"<main" in response.getvalue()
                )
                if is_page and "Content-Disposition" not in response:
                    yield url


# The kinds of element on a page, each with its parent's. Axe is slow, so a page must bring a new kind.
SHAPE = """[...new Set([...document.querySelectorAll("main *")].map((each) =>
    [each.parentElement, each].map((one) => [one.tagName, one.classList, one.getAttributeNames()]).join()
))]"""


# The page and its files as the server packed them, whether or not they came from the cache this time.
SENT = """["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    .map((entry) => [entry.name, entry.encodedBodySize])"""


def faults(page, url, shapes):
    page.goto(url)
    if page.evaluate("document.documentElement.matches('.curtained')"):
        if "curtain" not in shapes:
            shapes.add("curtain")
            # The curtain's button is dimmed for the second in which it takes no click.
            page.wait_for_selector("html:not(.curtain-falling)")
            yield from violations(page)
        page.click("[data-lift-curtain]")
    # A guide's pictures load only as its reader nears them, and tests/manual gives each its own limit.
    fetched = {name: size for name, size in page.evaluate(SENT) if not re.search("/pulse/|/pictures/", name)}
    if any("plotly.min" in each for each in fetched):
        if not page.locator("[data-figure]").count():
            yield "Plotly without a chart"
    elif not LEAST_BYTES < (size := sum(fetched.values())) < MOST_BYTES:
        yield f"{size} bytes"
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    if (width := page.evaluate("document.documentElement.scrollWidth")) > page.viewport_size["width"]:
        yield f"{width} px wide"
    if (shape := set(page.evaluate(SHAPE))) <= shapes:
        return
    shapes |= shape
    yield from violations(page)


@pytest.mark.long
@pytest.mark.parametrize(("look", "roles"), TOURS.values(), ids=TOURS)
def test_every_page_fits_is_light_and_passes_axe(browser, transactional_db, new_page, website, look, roles):
    table, found, shapes = lived_in(), {}, set()
    tabs = {role: new_page(base_url=website.url, reduced_motion="reduce", **look) for role in roles}
    for role in tabs.keys() & PEOPLE.keys():
        open_as(PEOPLE[role], tabs[role], "/")

    def visit(role, url):
        found[role, table.campaign.step, url] = list(faults(tabs[role], url, shapes))

    for role, names in roles.items():
        for url in pages(table, role, names):
            visit(role, url)
    for action in ACTIONS.values() if roles["gm"] is FIRST else ():
        if action.has_form:
            visit("gm", f"{table.url('mission')}?unit=u2&do={action.name}")
    for stage in (table.call_time, table.mission, lambda: reveal(table)):
        stage()
        for role in roles:
            for url in pages(table, role, set(LATER) & set(roles[role])):
                visit(role, url)
    visit(next(iter(roles)), "/no/such/page/")
    assert len(found) > 20
    assert not [f"{where}: {fault}" for where, each in found.items() for fault in each]
