"""Each thing has one word in all that users read."""

import re

import pytest

from insurgency.translation import catalogues

# Each word that is in use maps to the retired words for the same thing.
ENGLISH = {
    "mood": r"\bbands?\b",
    "publish the report": r"record-keeping|records (are kept|wait)|keep the records",
    "end planning": r"\bcall(s|ed|ing)? time|time is called",
    "when the plans are sealed": r"\bthe seal\b",
    "lost": r"^destroyed:|cell\S* (of .* )?(is |was )?destroyed",
    "success dice": r"pool of 0",
    "checkpoint abandoned": r"checkpoint (is )?gone",
    "play screen": r"\bthe(ir)? board\b",
}
GERMAN = {
    "Stimmung": r"nächsten? Stufe",
    "verloren": r"zerschlagen",
    "aufdecken": r"enthüll",
    "Aufklärungsbonus": r"s-Bonus",
    "Zelle der Spieler": r"Spielerzelle",
    "Bericht": r"Buchführung",
    "Ende oder Spieler": r"\bSpielenden?\b",
    "Spielansicht": r"Lagekarte",
}


@pytest.fixture(scope="module")
def entries():
    """The catalogue has every text that users read, since a missing entry fails the check of translations."""
    return [entry for _, entry in catalogues.entries(catalogues.LOCALE / "de")]


def saying(retired, texts):
    return [text for text in texts if re.search(retired, re.sub(r"%\(bands?\)s", "", text), re.IGNORECASE)]


@pytest.mark.parametrize("word", ENGLISH)
def test_no_english_text_has_a_second_word_for(entries, word):
    assert not saying(ENGLISH[word], (text for each in entries for text in (each.msgid, each.msgid_plural)))


@pytest.mark.parametrize("word", GERMAN)
def test_no_german_text_has_a_second_word_for(entries, word):
    texts = (text for each in entries for text in (each.msgstr, *each.msgstr_plural.values()))
    assert not saying(GERMAN[word], texts)
