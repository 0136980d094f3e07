"""The Campaign page leads with the few things that a group uses, and links still lead to every page."""

from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import Resolver404, resolve

from tests.secrecy.routes import ROUTES, address, in_campaign
from tests.secrecy.test_routes import play
from tests.solo.support import solo_table
from tests.support.pages import soup_of

# These pages get their links later: the debrief at the end, the tale's wording before a report, and a cell's
# return once one is lost. The GM must hand the seat over before leaving.
NOT_YET = {"gm": {"debrief", "reword-tale", "restore-cell", "leave-table"}, "player": {"debrief"}}


def routes_of(links):
    return [resolve(link["href"]).url_name for link in links]


@pytest.mark.parametrize(
    ("role", "usual"),
    [
        ("gm", ["table", "rules", "house-rules", "deadline", "corrections", "undo-phase"]),
        ("player", ["table", "team", "rules", "mission", "table-screen", "archive"]),
        ("spectator", ["table", "rules", "table-screen", "archive"]),
    ],
)
def test_the_campaign_page_leads_with_six_things_at_most(table, role, usual):
    page = soup_of(table.get(role, "campaign"))
    assert routes_of(page.select("#usual a")) == usual
    assert not set(usual) & set(routes_of(page.select("#more a")))
    assert not page.select("#more[open]")


def test_a_solo_player_is_not_led_to_what_would_cost_the_score(db):
    page = soup_of(solo_table().get("player", "campaign"))
    assert routes_of(page.select("#usual a")) == ["rules", "table", "archive", "manage", "delete-campaign"]
    assert {"corrections", "undo-phase", "autopilot"} <= set(routes_of(page.select("#more a")))


def is_page(response):
    return response.status_code == 200 and not response.streaming and b"<main" in response.content


def reached(client):
    """Follows links from the home page, opening one address of each route, and returns the routes."""
    found, waiting = {"home"}, ["/"]
    while waiting:
        url = waiting.pop(0)
        response = client.get(url)
        links = [link["href"] for link in soup_of(response).select("a[href]")] if is_page(response) else []
        for link in [response.url] if response.status_code == 302 else links:
            target = urlsplit(urljoin(url, link))
            try:
                name = resolve(target.path).url_name
            except Resolver404:
                continue
            if name not in found and not target.netloc:
                found.add(name)
                # Files and pictures are dear to make, and lead nowhere.
                waiting += [target.geturl()] if target.path.endswith("/") else []
    return found


@pytest.mark.parametrize("role", ["gm", "player"])
def test_links_lead_from_the_home_page_to_every_page_of_a_campaign(once, role):
    table = once(play)
    client = table.clients[role]
    found = reached(client)
    others = [
        name
        for name, route in ROUTES.items()
        if in_campaign(name) and route.method == "get" and role in route.who and name not in found
    ]
    unlinked = {name for name in others if is_page(client.get(address(table, name, role)))}
    assert unlinked == NOT_YET[role]
    assert {"history-csv", "calculators"} <= found
