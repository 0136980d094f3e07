import re
from io import BytesIO
from urllib.parse import urlsplit
from xml.etree import ElementTree

from django.test import Client
from PIL import Image

from insurgency.rules import Ending
from operations.features.exports.summary import summary_drawing
from operations.features.story.chronicle.services import write_story
from operations.features.story.tale.reading.tales import tale_of
from operations.features.story.tale.services import speak_for
from operations.play.campaigns import end_campaign
from operations.play.corrections import correct_tribe, restore_cell
from operations.play.leading import give_cell, share_out
from operations.state.scene import Scene
from operations.web.history import views
from tests.corrections.support import correct
from tests.endings.test_in_play import stir, table_with
from tests.history.saga import loaded, reveal
from tests.support.pages import soup_of
from tribes.models import Campaign
from tribes.viewers import Viewer


def book(table, role="spectator"):
    return soup_of(table.get(role, "print-chronicle"))


def texts(page, selector):
    return [" ".join(each.get_text(" ").split()) for each in page.select(selector)]


def public(table):
    return Scene(Viewer.unseated(Campaign.objects.get(pk=table.id)))


def test_story_opens_on_chapters_with_their_maps_and_a_chart_that_needs_no_plotly(saga):
    response = saga.get("player", "history")
    page = soup_of(response)
    assert texts(page, ".chapter h2") == [tale_of(public(saga), number).title for number in (1, 2)]
    assert texts(page, ".chapter [data-habitat=rabbit] .insurgency") == ["69", "71"]
    assert "Rabbit: from 65 to 71." in page.select_one("#insurgency .sketch")["aria-label"]
    assert texts(page, ".stats dd") == ["2", "2 / 3", "1", "1"]
    assert "plotly" not in response.text


def test_a_long_tale_is_read_in_pages_and_its_latest_chapter_is_a_tap_away(saga, monkeypatch):
    monkeypatch.setattr(views, "CHAPTERS_A_PAGE", 1)
    monkeypatch.setattr(views, "MORE_AT_THE_END", 0)
    assert soup_of(saga.get("player", "history")).select_one(".lede a")["href"] == "?page=2#round-2"
    last = soup_of(saga.get("player", "history", page=2))
    assert texts(last, ".chapter h2") == [tale_of(public(saga), 2).title]


def test_a_chapter_is_led_by_the_groups_own_words(saga):
    write_story(saga.pia, 1, "We went in by the sluice.")
    write_story(saga.gm, 3, "Only I know this.", own_side=True)
    assert texts(book(saga), "#round-1 .chapter-words > *")[0] == "We went in by the sluice. — pia"
    # An empty chapter on a shared screen would betray the secret story.
    assert not soup_of(saga.get("gm", "history")).select("#round-3")


def test_the_turning_point_is_the_round_that_changed_the_most(saga):
    with loaded(danger=1):
        saga.play_round(("assault", "rabbit", "badger-1"), ("assault", "cat", "rabbit-1"))
    assert texts(book(saga), "#turning-points .figure") == ["3"]


def test_a_round_of_nothing_but_unrest_is_no_turning_point(table):
    table.play_round()
    assert not book(table).select("#turning-points")


def test_a_deed_stays_with_whoever_led_the_cell_at_the_time(table):
    share_out(table.pia)
    for leader in (table.pia, table.paul):
        if (held := table.campaign.cells.get(key="badger-1").leader) != leader.number:
            give_cell(table.campaign.seats.get(number=held), "badger-1", leader.number)
        with loaded(**{"success": 6} if leader == table.pia else {}):
            table.play_round(("sabotage", "rabbit", "badger-1"))
    pia, paul = texts(book(table), "#deeds .record")
    assert "1 of 1 operation succeeded" in pia and "Finest hour, round 1" in pia
    assert "0 of 1 operation succeeded" in paul and "Finest hour" not in paul


def test_the_fallen_have_their_epitaphs_until_they_come_back(saga):
    speak_for(saga.pia, 2, "reptile-1", "", "Held the door.", False)
    (stone,) = texts(book(saga), "#the-fallen li")
    assert stone.startswith("Ember Reptile Held the door.")
    correct(saga, restore_cell, "reptile-1")
    assert not book(saga).select("#the-fallen")
    assert texts(book(saga), ".stats dd")[-1] == "0"


def test_what_the_watchers_did_is_told_after_the_reveal_and_no_line_says_that_nothing_changed(saga):
    assert not book(saga, "player").select("#the-watchers")
    reveal(saga)
    page = book(saga, "player")
    first, second = texts(page, "#the-watchers .entry")
    assert all(words in first for words in ("Informers", "Unseen work", "The cat owes us", "100 → became 96"))
    assert "Capacity" not in second
    assert not re.search(r"\b(\d+) → \1\b", " ".join(texts(page, "main")))


def test_unrest_that_moves_nothing_is_logged_without_an_arrow(table):
    correct(table, correct_tribe, "rabbit", "insurgency", 100)
    table.roll_unrest()
    assert re.search(r"Dog 5 → \d+,.* Rabbit 100,", texts(book(table), "#the-log")[0])


def test_a_campaign_that_has_not_begun_has_a_cover_and_no_empty_part(table):
    page = book(table, "gm")
    assert texts(page, "h1") == [table.campaign.name]
    assert [part["id"] for part in page.select("section.part")] == ["the-log"]


def test_every_chart_reaches_the_last_round(saga):
    reveal(saga)
    charts = book(saga).select(".sketch")
    assert len(charts) == 3 + 2 * 8
    assert all(texts(chart, ".tick[text-anchor=middle]") == ["2", "1", "0"] for chart in charts)


def test_a_public_link_previews_with_a_picture_that_needs_no_account(saga):
    assert not soup_of(saga.get("player", "board")).select("[property='og:image']")
    saga.post("gm", "public-link", link="on")
    start, chat = f"/campaigns/public-{Campaign.objects.get().public_token}/", Client()
    pictures = []
    for address in ("", "screen/", "rounds/1/"):
        link = urlsplit(soup_of(chat.get(start + address)).select_one("[property='og:image']")["content"])
        assert link.netloc == "testserver"
        pictures.append(chat.get(link.path).content)
    assert pictures[0] == pictures[1] != pictures[2]
    picture = Image.open(BytesIO(pictures[2])).convert("RGB")
    assert picture.size == (1200, 630)
    # The map's contours reach under the words, and must not tint their ground.
    assert picture.getpixel((1190, 10)) == (0x26, 0x21, 0x1A)
    assert saga.get("gm", "round-png", 1).content == pictures[2]
    assert saga.get("gm", "round-png", 9).status_code == 404


def test_the_pictures_words_stay_text_and_keep_to_their_column(table):
    Campaign.objects.update(name="<b>&" + "W" * 76)
    drawing = ElementTree.fromstring(summary_drawing(public(table), None))
    title = [each.text for each in drawing.findall(".//{*}text[@font-size='50']")]
    assert len(title) == 3 and title[0].startswith("<B>&W") and title[-1].endswith("W…")
    assert max(map(len, title)) < 15


def test_after_a_victory_no_tower_stands_on_the_cover_or_in_the_picture(db):
    table = table_with(Ending("uprising", 1))
    stir(table, 95)
    table.play_round()
    assert book(table).select(".title-page .tower")
    end_campaign(table.campaign.seats.get(role="gm"))
    assert not book(table).select(".title-page .tower")
    assert book(table).select(".outset .tower")
    drawing = ElementTree.fromstring(summary_drawing(public(table), None))
    assert not drawing.findall(".//*[@class='tower']") and drawing.findall(".//*[@class='ruin']")
