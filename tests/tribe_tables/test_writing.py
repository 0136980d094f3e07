import unicodedata

import pytest
from django.utils import translation
from hypothesis import example, given, settings
from hypothesis import strategies as st

from operations.features.setting_up.tribe_tables.roster import TribeFigures, repeats
from operations.features.setting_up.tribe_tables.words import is_no_tribe, measure_of, tribe_name
from operations.features.setting_up.tribe_tables.writing import bbcode_table, markdown_table, phpbb_table

from .kin import reading_of

MARKUP = [
    *'|*_`~\\[]<>&,;"#-: │',
    "[b]",
    "[/td]",
    "[table]",
    "<td>",
    "&amp;",
    "**",
    "[a](b)",
    "12",
    "Dog",
    "ä狼",
]
REPORT = """# Valley, Round 9
Insurgency rose, and Population fell.

- Purge in Ape: Insurgency +3, Population −2

{table}

| Operation | Habitat | Dice | Sixes |
| --- | --- | --- | --- |
| Purge | Ape | 8 | 1 |

[list][*]Cells lost: 1, in Dog[/list]
"""

names = (
    st.lists(st.sampled_from(MARKUP) | st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8)
    .map(lambda pieces: " ".join(unicodedata.normalize("NFC", "".join(pieces)).split()))
    .filter(lambda name: name and tribe_name(name) == name and not (is_no_tribe(name) or measure_of(name)))
)
rosters = st.lists(
    st.builds(TribeFigures, names, st.integers(0, 1_000_000), st.integers(0, 100), st.integers(0, 10)),
    min_size=1,
    max_size=6,
).filter(lambda tribes: not any(repeats(tribe.name for tribe in tribes)))


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("write", [markdown_table, bbcode_table, phpbb_table])
@settings(deadline=None)
@given(tribes=rosters, number=st.integers(1, 100_000))
@example(tribes=[TribeFigures("a\\|*b* [b]x[/b]\\", 1234, 0, 0), TribeFigures("---", 0, 0, 0)], number=3)
def test_a_written_table_reads_back_from_within_a_report(write, language, tribes, number):
    with translation.override(language):
        table = write(tribes, number)
    reading = reading_of(REPORT.format(table=table))
    assert (reading.tribes, reading.round, reading.problems) == (tribes, number, [])


def test_the_headings_are_in_the_active_language():
    with translation.override("de"):
        assert markdown_table([], 3).startswith("| Runde 3 | Bevölkerung | Aufruhr | Zellen |")
