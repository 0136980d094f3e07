import pytest
from markdown_it import MarkdownIt

from operations.features.by_post.notices.discord_text import MAX_LENGTH, length
from operations.features.exports.dialects import BBCode, Discord, Markdown, PhpBB
from operations.features.story.chronicle.happenings import MAX_STORY
from operations.features.story.chronicle.prose import as_html, as_plain

URL = "https://example.org/a_b?c=1&d=~2"
STORY = f"We ~~lost~~ **won**, see [the *map*]({URL}).\n\nOr {URL}."
FORUM = MarkdownIt("commonmark", {"breaks": True}).enable("strikethrough")


def told(dialect, text):
    return dialect.story("Pia", text).split("\n\n", 1)[1]


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [
        (Markdown(), f"We ~~lost~~ **won**, see [the *map*](<{URL}>).\n\nOr <{URL}>."),
        (
            BBCode(),
            f"We [s]lost[/s] [b]won[/b], see [url={URL}]the [i]map[/i][/url].\n\nOr [url]{URL}[/url].",
        ),
        (PhpBB(), f"We l̶o̶s̶t̶ [b]won[/b], see [url={URL}]the [i]map[/i][/url].\n\nOr [url]{URL}[/url]."),
        (Discord(), f"We ~~lost~~ **won**, see the *map* (<{URL}>).\n\nOr <{URL}>."),
    ],
)
def test_a_story_keeps_its_links_paragraphs_and_strokes(dialect, expected):
    assert told(dialect, STORY) == expected


@pytest.mark.parametrize(
    "text",
    [
        "> One\n> two\n>\n> - a\n>   1. b\n> - c",
        "3. a\n4. `` x`y `` and `<b>`",
        "````\n```\n[b]\n````",
        "\\# no heading\n1\\. no list\n\\- none \\*at\\* all & so",
        "[mail](mailto:pia@example.org)",
    ],
)
def test_a_story_in_markdown_shows_as_it_was_written(text):
    assert FORUM.render(told(Markdown(), text)) == FORUM.render(text)


def test_what_is_text_in_a_story_stays_text():
    text = (
        "<b>[img]https://example.org/x[/img] ![spy](https://example.org/@everyone) @here\n\n    [/code][img]"
    )
    assert not any(tag in FORUM.render(told(Markdown(), text)) for tag in ("<b>", "<img"))
    for dialect in (BBCode(), PhpBB()):
        assert "[img]" not in told(dialect, text) and told(dialect, text).count("[/code]") == 1
    assert "@" not in told(Discord(), text).replace("\\@", "")


def test_an_address_in_a_note_stays_whole_in_bbcode():
    assert BBCode().escape(f"See {URL} now") == f"See {URL} now"


@pytest.mark.parametrize(
    "text",
    ["*" * 1000 + "a" + "*" * 1000, "*_~~" * 600 + "a" + "~~_*" * 600, "> - " * 9 + "**a** _b_ " * 900],
    ids=["asterisks", "mixed", "indented"],
)
def test_any_depth_of_markup_is_read_and_written(text):
    assert len(text) <= MAX_STORY
    assert "a" in as_plain(text) and as_html(text).count("<strong><strong>") == 0
    assert all("a" in told(dialect, text) for dialect in (Markdown(), BBCode(), PhpBB()))
    assert max(map(length, told(Discord(), text).split("\n"))) <= MAX_LENGTH
