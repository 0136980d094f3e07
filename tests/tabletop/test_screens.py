import re
from collections import Counter
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from tests.secrecy import test_twins
from tests.secrecy.routes import ROUTES, address, each_subject, in_campaign
from tests.support.pages import soup_of, text_of


def test_the_table_screen_is_the_spectators_whoever_opens_it(table):
    table.play_round(("sabotage", "rabbit", "players"), watchers=[("handouts", "ape"), ("fortify", "rabbit")])
    table.roll_unrest()
    table.order("assault", "dog", "players")
    table.watch("patrol", "dog")
    screens = [soup_of(table.get(role, "table-screen")) for role in ("gm", "player", "spectator")]
    assert screens[0].main == screens[1].main == screens[2].main
    assert not screens[0].select("nav, form, #sheet a, .secret")
    text = screens[0].main.get_text(" ")
    assert all(words in text for words in ("Last round", "1 of 1 operation", "Handouts", "Waiting for"))
    assert not any(words in text for words in ("Fortify", "Assault", "Patrol", "Capacity"))


def test_spectators_pages_neither_show_nor_use_up_the_gms_messages(table):
    table.post("gm", "at-the-table", real_dice="all")
    assert "Saved." not in text_of(table.get("gm", "table-screen"))
    assert "Saved." not in text_of(table.clients["gm"].get(reverse("board", args=[f"{table.id}-spectator"])))
    assert "Saved." in text_of(table.get("gm", "board"))


def test_the_gm_looks_as_a_spectator_and_finds_the_way_back(table):
    assert soup_of(table.get("gm", "campaign")).find("a", href=table.url("as-spectator"))
    page = soup_of(table.clients["gm"].get(table.url("as-spectator"), follow=True))
    assert not page.select(".secret")
    assert page.select_one("#spectating a")["href"] == table.url("board")
    assert not soup_of(table.get("spectator", "board")).select("#spectating")


def test_every_page_of_the_gms_has_the_switch(planning):
    each_subject("prepare", planning)
    lacking = []
    for name, route in ROUTES.items():
        if in_campaign(name) and route.method == "get" and "gm" in route.who:
            response = planning.clients["gm"].get(address(planning, name, "gm"))
            page = response.getvalue()
            if b'class="cover masthead"' in page and b"data-screen-share" not in page:
                lacking.append(name)
    assert not lacking
    assert not soup_of(planning.get("player", "board")).select("[data-screen-share]")


STYLES = (Path(__file__).parents[2] / "static/css/game.css").read_text()
HIDDEN = re.findall(r"^html\.screen-shared (body.*?)(?:,| \{ display: none; \})$", STYLES, re.MULTILINE)


def on_a_shared_screen(html):
    """The words, tooltips, charts and looks that are left, by the stylesheet's own selectors."""
    page = BeautifulSoup(html, "html.parser")
    for hidden in page.select(", ".join(["script", *HIDDEN])):
        hidden.extract()
    told = ("class", "title", "alt", "aria-label", "placeholder", "style", "data-figure")
    return [*page.stripped_strings, *(str(tag[name]) for tag in page() for name in told if name in tag.attrs)]


def difference(*pages):
    one, other = (Counter(on_a_shared_screen(page)) for page in pages)
    return list((one - other) + (other - one))[:8]


@pytest.mark.django_db
@pytest.mark.long
def test_none_of_the_gms_secrets_stands_outside_a_frame(monkeypatch):
    monkeypatch.setattr(test_twins, "CONTROLS", [name for name in test_twins.COMPARED if in_campaign(name)])
    a, b = (test_twins.lifetime("gm", twin, []) for twin in "ab")
    pages = [key for key in a if a[key] != b[key] and "<html" in a[key][1] and "<html" in b[key][1]]
    assert {"board", "round"} <= {name for _, _, name, _ in pages}
    leaks = [key for key in pages if on_a_shared_screen(a[key][1]) != on_a_shared_screen(b[key][1])]
    assert not leaks, {key[2]: difference(a[key][1], b[key][1]) for key in leaks}
