from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from markdown_it import MarkdownIt

from operations.campaigns.services import rename_cell
from operations.chronicle.services import write_story
from operations.notices.discord import length
from operations.tables.reading import read_text
from tests.history.saga import reveal
from tests.support.pages import soup_of


def report(table, *options):
    call_command("report", table.id, *options, stdout=(out := StringIO()))
    return out.getvalue()


def posts(table, role="gm", number=1):
    areas = soup_of(table.get(role, "copy-round", number)).select("textarea")
    return [area.text for area in areas]


def values(tribes):
    return [(tribe.population, tribe.insurgency, tribe.cells) for tribe in tribes]


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("form", ["markdown", "bbcode"])
def test_a_reports_tribe_table_reads_back(saga, form, language):
    write_story(
        saga.pia, 2, "| Tribe | Population | Insurgency |\n|-|-|-|\n| Elk | 5 | 5 |\n\n[table][tr][td]"
    )
    reading = read_text(report(saga, "--round", "2", "--format", form, "--language", language))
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
    for text in posts(saga)[:2]:
        assert "A wet night" in text and "Through the sluice" in text and "6-6-6-6-6-6-6" in text
        assert not any(secret in text for secret in ("Our mole", "My trap", "Informers", "Capacity"))


def test_names_stay_text_in_every_format(saga):
    rename_cell(saga.pia, "badger-1", "[b]**x**[/b] <i> @everyone")
    markdown, bbcode, *discord = posts(saga)
    assert "[b]**x**[/b] &lt;i&gt; @everyone" in MarkdownIt().render(markdown)
    assert "[b]**x" not in bbcode
    assert "\\@everyone" in discord[0] and " @everyone" not in "".join(discord)


def test_a_long_report_comes_in_pieces_that_fit_discord_and_lose_nothing(saga):
    write_story(saga.pia, 1, "🐇_ " * 2500)
    pieces = posts(saga)[2:]
    assert len(pieces) > 3 and max(map(length, pieces)) <= 2000
    assert "".join(pieces).count("🐇") == 2500
    assert values(read_text(pieces[-1]).tribes) == values(read_text(posts(saga)[0]).tribes)


def test_the_command_prints_the_last_report_unless_told_otherwise(saga):
    assert report(saga).startswith("# Paradise Valley: Round 2\n")
    with pytest.raises(CommandError, match=r"Round 3 has no report.*rounds 1 to 2"):
        report(saga, "--round", "3")


def test_a_campaign_without_a_report_says_so(table):
    with pytest.raises(CommandError, match="no report yet"):
        report(table)
