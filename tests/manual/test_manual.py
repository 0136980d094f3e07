import re
from urllib.parse import unquote, urldefrag

import polib
import pytest
from bs4 import BeautifulSoup
from django.urls import get_resolver
from markdown_it import MarkdownIt

from insurgency.manual.pages import GUIDES, REFERENCES, anchor_of, page
from insurgency.paths import DOCS, PICTURES, ROOT
from operations.web.help_sections import FOR_EVERYONE, FOR_THE_GM
from operations.web.hosting.page import CARDS

MARKDOWN = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
LANGUAGES = ("en", "de")
# The guides also name buttons of Windows, macOS, Safari and Discord.
OTHER_PROGRAMS = {
    *("Insurgency", "More info", "Run anyway", "Open Anyway", "Share", "Add to Home Screen"),
    *("Weitere Informationen", "Trotzdem ausführen", "Dennoch öffnen", "Teilen", "Zum Home-Bildschirm"),
    *("New Application", "Bot", "Reset Token"),
}


def rendered(file):
    return BeautifulSoup(
        MarkdownIt("commonmark").enable("table").render(file.read_text("utf-8")), "html.parser"
    )


def targets(soup):
    found = [each["href"] for each in soup.select("a[href]")] + [each["src"] for each in soup.select("img")]
    return [unquote(target) for target in found if not target.startswith("http")]


def served(client, url, language="en"):
    response = client.get(url, headers={"Accept-Language": language})
    assert response.status_code == 200, url
    return BeautifulSoup(response.content, "html.parser")


def test_no_link_in_the_repository_is_dead():
    anchors = {
        file: {anchor_of(each.text) for each in rendered(file).select("h1, h2, h3")} for file in MARKDOWN
    }
    dead = []
    for file in MARKDOWN:
        # The README's link to the releases leads to a page of GitHub's, and to no file.
        for target in set(targets(rendered(file))) - {"../../releases/latest"}:
            path, anchor = urldefrag(target)
            linked = (file.parent / path).resolve() if path else file
            if not linked.exists() or (anchor and anchor not in anchors[linked]):
                dead.append((file.name, target))
    assert dead == []


def test_the_code_cites_only_docs_that_exist():
    folders = ("insurgency", "tribes", "operations", "static", "templates", "tests", "release", ".github")
    files = [*ROOT.iterdir(), *(file for folder in folders for file in (ROOT / folder).rglob("*"))]
    kinds = {".py", ".js", ".css", ".html", ".yml", ".toml", ".example", ".txt"}
    texts = (file.read_text("utf-8", "replace") for file in files if file.suffix in kinds and file.is_file())
    cited = {path for text in texts for path in re.findall(r"\bdocs/[\w/-]+\.md", text)}
    assert cited and [path for path in cited if not (ROOT / path).exists()] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_visitor_who_is_not_signed_in_meets_no_dead_link_or_picture(client, db, language):
    contents = served(client, "/help/", language)
    pages = {url: served(client, url, language) for url in targets(contents.main)}
    assert list(pages) == [f"/help/{name}/" for name in (*GUIDES, *REFERENCES)]
    assert {*GUIDES, *REFERENCES} == {file.stem for file in DOCS.glob("*/**/*.md")}
    for url, soup in pages.items():
        for target in targets(soup.main):
            path, anchor = urldefrag(target)
            if path.endswith(".webp"):
                response = client.get(path)
                assert f"/{language}/" in path and response["Content-Type"] == "image/webp"
                assert response.getvalue().startswith(b"RIFF")
            elif path != "/help/":
                linked = pages[path or url]
                assert not anchor or linked.find(id=anchor), f"{url} links to {target}"


def test_a_guide_is_in_the_readers_language_and_the_reference_says_that_it_is_english(client, db):
    guide, reference = (served(client, f"/help/{name}/", "de") for name in ("players", "rules"))
    assert guide.select_one("#give-your-orders h2").text == "Befehle geben"
    assert (guide.article["lang"], reference.article["lang"]) == ("de", "en")


@pytest.mark.parametrize("name", ["architecture", "nothing", "de"])
def test_only_the_guides_and_the_reference_are_served(client, db, name):
    assert client.get(f"/help/{name}/").status_code == 404


def test_a_picture_is_light_and_waits_until_the_reader_nears_it(client, db):
    assert max(file.stat().st_size for file in PICTURES.rglob("*.webp")) <= 60_000
    assert {picture.get("loading") for picture in served(client, "/help/players/").main("img")} == {"lazy"}


def test_every_picture_is_shown_in_a_guide_with_words_for_those_who_cannot_see_it():
    shown = {
        (file.parent / picture["src"]).resolve()
        for file in DOCS.glob("guide/*/*.md")
        for picture in rendered(file).select("img")
        if picture["alt"]
    }
    assert shown == {file for file in PICTURES.rglob("*") if file.is_file()}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_guides_name_only_buttons_that_the_product_has(language):
    entries = [entry for file in ROOT.glob("insurgency/locale/de/*.po") for entry in polib.pofile(file)]
    words = {entry.msgid if language == "en" else entry.msgstr for entry in entries} | OTHER_PROGRAMS
    bold = [
        each.text for file in DOCS.glob(f"guide/{language}/*.md") for each in rendered(file).select("strong")
    ]
    # A bold sentence or clause ends in a stop or a comma, and names no button.
    named = {name for text in bold if text[-1] not in ".," for name in " ".join(text.split()).split(" → ")}
    assert len(named) > 50 and named - words == set()


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_players_should_not_read_is_marked_and_kept_out_of_their_guide(client, db, language):
    entries = served(client, "/help/", language).select(".help-pages > li")
    marked = {entry.a["href"] for entry in entries if entry.select(".badge")}
    assert marked == {"/help/gm/", "/help/watchers/"}
    unseen_work = re.compile(
        "Patrol|Drone Watch|Informers|Fortify|Patrouille|Drohnenwache|Spitzel", re.IGNORECASE
    )
    for url in {entry.a["href"] for entry in entries} - marked:
        soup = served(client, url, language).main
        assert not unseen_work.search(soup.text), url
        assert marked.isdisjoint(urldefrag(target).url for target in targets(soup)), url


def test_the_pages_link_to_sections_that_exist():
    for section in (*FOR_EVERYONE, *FOR_THE_GM, *(card.help_section for card in CARDS)):
        name, _, heading = section.partition("#")
        assert heading in page(name).sections, section
        assert page(name).has_spoilers == (section in FOR_THE_GM)
    routes = {route for routes in (*FOR_EVERYONE.values(), *FOR_THE_GM.values()) for route in routes}
    assert routes - set(get_resolver().reverse_dict) == set()


@pytest.mark.parametrize(
    ("role", "route", "address"),
    [
        ("player", "board", "/help/players/#give-your-orders"),
        ("gm", "board", "/help/gm/#plan-for-the-watchers"),
        ("gm", "charts", "/help/players/#see-what-happened"),
        ("player", "table", "/help/players/#join-a-game"),
        ("player", "campaign", "/help/"),
    ],
)
def test_help_leads_to_the_section_for_this_page_and_this_reader(table, role, route, address):
    soup = BeautifulSoup(table.get(role, route).content, "html.parser")
    assert soup.select_one(".masthead a[title=Help]")["href"] == address


def test_the_english_manual_is_under_twenty_thousand_words():
    english = [file for file in (ROOT / "README.md", *DOCS.rglob("*.md")) if file.parent.name != "de"]
    assert sum(len(file.read_text("utf-8").split()) for file in english) < 20_000
