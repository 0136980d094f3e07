import pytest

from operations.features.story.chronicle import services
from operations.features.story.chronicle.happenings import MAX_STORY
from operations.features.story.chronicle.prose import as_html
from operations.features.story.chronicle.reading.stories import stories_in
from tests.archive.saga import imported
from tests.corrections.support import undo
from tests.history.saga import reveal
from tests.support.cast import signed_in
from tests.support.pages import soup_of, text_of


def tell(table, role, text, readers="everyone", number=1, **more):
    return table.post(role, "add-story", number, text=text, readers=readers, **more)


def readers_of(table, words):
    return {role for role in ("gm", "player", "spectator") if words in text_of(table.get(role, "round", 1))}


def test_a_story_is_for_everyone_or_for_ones_own_side(saga):
    tell(saga, "player", "For all")
    tell(saga, "player", "For us", "side")
    tell(saga, "gm", "For me", "side")
    assert readers_of(saga, "For all") == {"gm", "player", "spectator"}
    assert (readers_of(saga, "For us"), readers_of(saga, "For me")) == ({"player"}, {"gm"})
    reveal(saga)
    assert (readers_of(saga, "For us"), len(readers_of(saga, "For me"))) == ({"player"}, 3)


def test_a_story_of_an_operation_stands_on_its_card(saga):
    options = soup_of(saga.get("player", "add-story", 1)).select("#id_about option")
    tell(saga, "player", "We **swam**.", about=next(o["value"] for o in options if "Sabotage" in o.text))
    (story,) = soup_of(saga.get("gm", "round", 1)).select(".tale")
    assert story.strong.text == "swam"
    assert "Sabotage" in story.find_parent("details").summary.text


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a](data:text/html,x)",
        "[a](/accounts/logout/)",
    ],
)
def test_html_and_odd_links_stay_text(text):
    assert as_html(text).replace("<p>", "").replace("</p>", "").count("<") == 0


def test_a_picture_is_never_fetched():
    assert "<img" not in as_html("![spy](https://example.org/pixel.png)")


def test_a_story_that_is_too_long_is_refused_and_kept_in_the_form(saga):
    response = tell(saga, "player", "x" * (MAX_STORY + 1))
    assert response.status_code == 422
    assert len(soup_of(response).textarea.text.strip()) == MAX_STORY + 1


def test_a_round_takes_only_so_many_stories(saga, monkeypatch):
    monkeypatch.setattr(services, "MAX_STORIES_A_ROUND", 1)
    tell(saga, "player", "One")
    assert "up to 1 stories" in text_of(tell(saga, "player", "Two"))


def test_a_preview_or_a_double_click_adds_nothing(saga):
    assert soup_of(tell(saga, "player", "*Soon*", preview="1")).select_one("#preview em").text == "Soon"
    tell(saga, "player", "Once")
    tell(saga, "player", "Once")
    assert len(soup_of(saga.get("player", "round", 1)).select(".tale")) == 1


def test_only_its_author_edits_a_story_and_a_stale_edit_is_warned_of(saga):
    tell(saga, "player", "First")

    def edit(client, text):
        return client.post(
            saga.url("edit-story", 1, "all-1"), {"text": text, "readers": "everyone", "edits": 0}
        )

    assert "Only its author" in text_of(edit(signed_in("paul"), "Mine now"))
    edit(saga.clients["player"], "Second")
    assert "edited meanwhile" in text_of(edit(saga.clients["player"], "Third"))
    assert readers_of(saga, "Second") and not readers_of(saga, "First")


def test_the_gm_can_withdraw_a_public_story_but_cannot_touch_the_players_own(saga):
    tell(saga, "player", "Rude words")
    tell(saga, "player", "Our own", "side")
    for key in ("all-1", "players-1"):
        saga.post("gm", "withdraw-story", 1, key)
    for route in ("chronicle", "chronicle-file"):
        text = text_of(saga.get("player", route))
        assert "Rude words" not in text and "Our own" in text


def test_a_story_outlasts_an_undo(saga):
    tell(saga, "player", "It was close", number=2)
    undo(saga)
    assert "It was close" in text_of(saga.get("player", "round", 2))


def test_text_that_was_narrowed_withdrawn_or_replaced_leaves_by_no_exit(table):
    table.play_round()
    for text in ("A mole narrowed", "A mole withdrawn", "A mole replaced"):
        services.write_story(table.pia, 1, text)
    services.edit_story(table.pia, "all-1", 0, "A mole narrowed", own_side=True)
    services.withdraw_story(table.pia, "all-2")
    services.edit_story(table.pia, "all-3", 0, "A quiet night", own_side=False)
    exits = [("download-archive",), ("chronicle-file",), ("chronicle",), ("round", 1), ("copy-round", 1)]
    for role in ("gm", "spectator"):
        for route in exits:
            content = table.get(role, *route).content
            assert b"A quiet night" in content and b"A mole" not in content, (role, route)
    assert table.get("player", "download-archive").content.count(b"A mole") == 1
    copy = imported(table.get("gm", "download-archive").json())
    assert [story.text for story in stories_in(copy.events.all()).values()] == ["A quiet night"]


def test_a_story_is_for_ones_own_side_unless_chosen_otherwise_until_all_is_revealed(saga):
    def chosen(role):
        return soup_of(saga.get(role, "add-story", 1)).select_one("[name=readers][checked]")["value"]

    assert chosen("player") == chosen("gm") == "side"
    reveal(saga)
    assert chosen("player") == chosen("gm") == "everyone"


def test_the_same_story_sent_again_for_ones_side_leaves_no_public_copy(saga):
    tell(saga, "player", "At dawn")
    tell(saga, "player", "At dawn", "side")
    assert readers_of(saga, "At dawn") == {"player"}
