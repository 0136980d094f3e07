import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from markdown_it import MarkdownIt

from operations.features.by_post.notices.discord_text import length
from operations.features.story.chronicle.services import write_story
from operations.play.campaigns import rename_cell
from tests.history.saga import reveal
from tests.support.pages import soup_of
from tests.tribe_tables.kin import reading_of


def report(table, *options):
    call_command("report", table.id, *options, stdout=(out := StringIO()))
    return out.getvalue()


def posts(table, role="gm", number=1):
    areas = soup_of(table.get(role, "copy-round", number)).select("textarea")
    return [area.text for area in areas]


def values(tribes):
    return [(tribe.population, tribe.insurgency, tribe.cells) for tribe in tribes]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("form", ["markdown", "bbcode", "phpbb"])
def test_a_reports_tribe_table_reads_back(saga, form, language):
    write_story(
        saga.pia, 2, "| Tribe | Population | Insurgency |\n|-|-|-|\n| Elk | 5 | 5 |\n\n[table][tr][td]"
    )
    reading = reading_of(report(saga, "--round", "2", "--format", form, "--language", language))
    position = saga.position
    homes = list(position.cells.values())
    assert (reading.round, reading.problems) == (2, [])
    assert sorted(values(reading.tribes)) == sorted(
        (tribe.population, tribe.insurgency, homes.count(key)) for key, tribe in position.tribes.items()
    )


def test_a_post_is_the_same_for_everyone_and_holds_no_secret(saga):
    write_story(saga.pia, 1, "Our mole", own_side=True)
    write_story(saga.gm, 1, "My trap", own_side=True)
    write_story(saga.pia, 1, "A wet night")
    reveal(saga)
    assert posts(saga) == posts(saga, "player") == posts(saga, "spectator")
    assert posts(saga)[0] == report(saga, "--round", "1")
    for text in posts(saga)[:3]:
        assert "A wet night" in text and "Through the sluice" in text and "6-6-6-6-6-6-6" in text
        assert not any(secret in text for secret in ("Our mole", "My trap", "Informers", "Capacity"))


def test_names_stay_text_in_every_format(saga):
    rename_cell(saga.pia, "badger-1", "[b]**x**[/b] <i> @everyone")
    markdown, bbcode, phpbb, *discord = posts(saga)
    assert "[b]**x**[/b] &lt;i&gt; @everyone" in MarkdownIt().render(markdown)
    assert "[b]**x" not in bbcode + phpbb
    assert "\\@everyone" in discord[0] and " @everyone" not in "".join(discord)


def test_a_long_report_comes_in_pieces_that_fit_discord_and_lose_nothing(saga):
    write_story(saga.pia, 1, "🐇_ " * 2500)
    pieces = posts(saga)[3:]
    assert len(pieces) > 3 and max(map(length, pieces)) <= 2000
    assert "".join(pieces).count("🐇") == 2500
    assert values(reading_of(pieces[-1]).tribes) == values(reading_of(posts(saga)[0]).tribes)


def test_the_command_prints_the_last_report_unless_told_otherwise(saga):
    assert report(saga).startswith("# Paradise Valley: Round 2\n")
    with pytest.raises(CommandError, match=r"Round 3 has no report.*rounds 1 to 2"):
        report(saga, "--round", "3")


def test_a_campaign_without_a_report_says_so(table):
    with pytest.raises(CommandError, match="no report yet"):
        report(table)


def test_the_post_for_phpbb_has_only_the_tags_that_it_comes_with(saga):
    write_story(saga.pia, 1, "# A\n~~b~~ *c* <https://example.org>\n\n---\n> 1. `d`")
    tags = set(re.findall(r"\[/?([a-z*]+)", report(saga, "--round", "1", "--format", "phpbb")))
    assert tags == {"b", "i", "u", "url", "quote", "list", "*", "code"}


def test_a_story_of_a_thousand_asterisks_stops_no_search_and_no_post(saga):
    write_story(saga.pia, 2, "*" * 1000 + "Q" + "*" * 1000)
    assert "**Q**" in report(saga) and "[b]Q[/b]" in posts(saga, number=2)[1]
    assert soup_of(saga.get("gm", "chronicle", q="Q")).select_one(".story strong").text == "Q"
