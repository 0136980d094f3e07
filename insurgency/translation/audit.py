"""Compares the messages in the source with the catalogues. Each finding is an entry for a .po file."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import polib

from insurgency.translation import catalogues
from insurgency.translation.extraction import place_of

_PERCENT = re.compile(r"%%|%(?:\(\w+\))?[-+#0]*\d*(?:\.\d+)?[sdifr]|%")
_BRACES = re.compile(r"(?<!\{)\{\w*(?:[.:!\[][^{}]*)?\}")


def placeholders(text: str, original: str) -> set[str]:
    """A lone percent sign counts only where the original is a %-format, since only there does it crash."""
    percents = set(_PERCENT.findall(text)) - {"%%"}
    if not set(_PERCENT.findall(original)) - {"%"}:
        percents.discard("%")
    return percents | set(_BRACES.findall(text))


def fault(message: polib.POEntry, entry: polib.POEntry) -> str | None:
    if message.msgid_plural and set(entry.msgstr_plural) != {0, 1}:
        return "needs msgid_plural, msgstr[0] and msgstr[1]"
    if not message.msgid_plural:
        forms = [(entry.msgstr or entry.msgstr_plural[0], [message.msgid])]
    else:
        # One language may spell out "one" where the other shows the count.
        either = [message.msgid, message.msgid_plural]
        forms = [(entry.msgstr_plural[0], either), (entry.msgstr_plural[1], [message.msgid_plural])]
    for translated, originals in forms:
        if all(placeholders(translated, text) != placeholders(text, text) for text in originals):
            return f"the placeholders differ in: {translated}"
    return None


def untranslated(messages: Iterable[polib.POEntry], folder: Path) -> list[polib.POEntry]:
    known = catalogues.translations(folder)
    findings: dict[str, polib.POEntry] = {}
    # Plurals come first, since an entry with both forms also serves a singular use of the message.
    for message in sorted(messages, key=lambda message: not message.msgid_plural):
        if (key := message.msgid_with_context) in known:
            path, entry = known[key]
            if not (problem := fault(message, entry)):
                continue
            message.comment = f"Mend {place_of(path)}:{entry.linenum}: {problem}"
        if findings.setdefault(key, message) is not message:
            findings[key].occurrences += message.occurrences
    return sorted(
        findings.values(), key=lambda entry: (entry.occurrences[0][0], int(entry.occurrences[0][1]))
    )


def unused(messages: Iterable[polib.POEntry], folder: Path) -> Iterator[polib.POEntry]:
    """Yields the entries for messages that are gone, and those that an earlier entry overrules."""
    used = {message.msgid_with_context for message in messages}
    known = catalogues.translations(folder)
    for path, entry in catalogues.entries(folder):
        key = entry.msgid_with_context
        first_path, first = known.get(key, (path, entry))
        if key not in used:
            entry.comment = "Not in the source."
        elif (first_path, first.linenum) != (path, entry.linenum):
            entry.comment = f"Already translated in {place_of(first_path)}:{first.linenum}."
        else:
            continue
        entry.occurrences = [(place_of(path), str(entry.linenum))]
        yield entry
