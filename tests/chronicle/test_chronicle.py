import pytest
from django.urls import reverse
from msgspec.structs import replace

from operations.features.setting_up.houserules.services import adopt_draft, edit_draft
from operations.features.story.chronicle.reading import pages as chronicle_pages
from operations.features.story.chronicle.services import edit_story, write_story
from tests.corrections.support import undo
from tests.support.pages import soup_of, text_of


def lines(table, role="player", **query):
    page = soup_of(table.get(role, "chronicle", **query))
    return [" ".join(line.get_text().split()) for line in page.select(".line-words")]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ({"operation": "sabotage"}, "Sabotage in the Rabbit habitat succeeds"),
        ({"cell": "badger-1"}, "Recruitment in the Rabbit habitat succeeds"),
        ({"outcome": "lost"}, "Lost: Ember."),
        ({"tribe": "reptile", "outcome": "failure"}, "Assault in the Reptile habitat fails"),
        ({"q": "SLUICE sabotage"}, "Through the sluice"),
        ({"q": '"report is published"', "round": 1}, "A new cell, Bramble"),
    ],
)
def test_filters_and_words_narrow_the_chronicle(saga, query, found):
    (line,) = lines(saga, **query)
    assert found in line


def test_a_search_finds_only_what_the_viewer_may_see(saga):
    write_story(saga.pia, 1, "Our mole is a cat", own_side=True)
    found = {
        role: (len(lines(saga, role, q="owes")), len(lines(saga, role, q="mole")))
        for role in ("gm", "player", "spectator")
    }
    assert found == {"gm": (1, 0), "player": (0, 1), "spectator": (0, 0)}


def test_a_search_is_in_the_readers_language_and_minds_no_accents(saga):
    saga.clients["player"].defaults["HTTP_ACCEPT_LANGUAGE"] = "de"
    assert len(lines(saga, q="gegrundet")) == 1


def test_pages_hold_every_event_once(saga, monkeypatch):
    whole = lines(saga)
    monkeypatch.setattr(chronicle_pages, "LINES_A_PAGE", 7)
    assert [line for page in range(-(-len(whole) // 7)) for line in lines(saga, page=page + 1)] == whole
    assert lines(saga, order="oldest")[0] == whole[-1]


def test_what_is_undone_stays_and_is_marked(saga):
    undo(saga)
    assert lines(saga, operation="assault")[0].startswith("Undone")


def test_a_bad_filter_is_named(saga):
    response = saga.get("player", "chronicle", tribe="elk")
    assert response.status_code == 422
    assert "elk is not one of the available choices" in text_of(response)


def test_the_public_link_shows_what_a_spectator_sees_until_it_is_revoked(saga):
    saga.post("gm", "public-link", link="on")
    first = saga.campaign.public_token
    visitor, url = saga.clients["anonymous"], reverse("chronicle", args=[f"public-{first}"])
    assert (
        f"/campaigns/public-{first}/" in soup_of(saga.get("gm", "public-link")).select_one("#link")["value"]
    )
    seen = [" ".join(line.get_text().split()) for line in soup_of(visitor.get(url)).select(".line-words")]
    assert seen == lines(saga, "spectator")
    saga.post("gm", "public-link", link="off")
    saga.post("gm", "public-link", link="on")
    assert visitor.get(url).status_code == 404
    assert saga.campaign.public_token not in ("", first)


def test_house_rules_name_the_round_that_took_them_up_after_an_undo(saga):
    edit_draft(saga.gm, lambda old: replace(old, watchers=replace(old.watchers, regain=3)))
    adopt_draft(saga.gm)
    undo(saga)
    assert len(lines(saga, "gm", q='"rules from round 3 on"')) == 1
    undo(saga, "round")
    assert saga.round.edition.number == 2
    assert len(lines(saga, "gm", q='"rules from round 2 on"')) == 1
    assert "rules from round 2 on" in text_of(saga.get("gm", "chronicle-file"))


@pytest.mark.parametrize("order", ["", "oldest"])
def test_a_late_story_is_filed_under_the_round_that_it_tells_of(saga, order):
    write_story(saga.pia, 1, "Told late")
    annals = soup_of(saga.get("player", "chronicle", order=order)).select(".annal")
    assert sorted(annal.h2.text.strip() for annal in annals) == ["Round 1", "Round 2", "Round 3"]
    assert [annal.h2.text.strip() for annal in annals if "Told late" in annal.text] == ["Round 1"]
    assert (len(lines(saga, q="told", round=1)), len(lines(saga, q="told", round=3))) == (1, 0)


@pytest.mark.parametrize(
    ("language", "word", "outcome"),
    [("en", "success", "success"), ("de", "Erfolg", "success"), ("en", "failure", "failure")],
)
def test_a_search_finds_the_outcome_on_a_badge(saga, language, word, outcome):
    saga.clients["player"].defaults["HTTP_ACCEPT_LANGUAGE"] = language
    assert set(lines(saga, q=word)) >= set(lines(saga, outcome=outcome)) != set()


def test_a_search_finds_a_story_as_it_reads_now(saga):
    write_story(saga.pia, 1, "A **w**et night")
    assert lines(saga, q="wet") == lines(saga, q="night") != []
    edit_story(saga.pia, "all-1", 0, "A dry night", own_side=False)
    assert not lines(saga, q="wet")
