"""Compares the messages in the source with the catalogues. Each finding is an entry for a .po file."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import polib

from insurgency.paths import ROOT
from insurgency.translation import catalogues
from insurgency.translation.extraction import MarkedText

_PERCENT = re.compile(r"%%|%(?:\(\w+\))?[-+#0]*\d*(?:\.\d+)?[sdifr]|%")
_BRACES = re.compile(r"(?<!\{)\{\w*(?:[.:!\[][^{}]*)?\}")


def placeholders(text: str, original: str) -> set[str]:
    """A lone percent sign counts only where the original is a %-format, since only there does it crash."""
    percents = set(_PERCENT.findall(text)) - {"%%"}
    if not set(_PERCENT.findall(original)) - {"%"}:
        percents.discard("%")
    return percents | set(_BRACES.findall(text))


def fault(message: MarkedText, entry: polib.POEntry) -> str | None:
    if message.plural and set(entry.msgstr_plural) != {0, 1}:
        return "needs msgid_plural, msgstr[0] and msgstr[1]"
    if not message.plural:
        forms = [(entry.msgstr or entry.msgstr_plural[0], [message.singular])]
    else:
        # One language may spell out "one" where the other shows the count.
        either = [message.singular, message.plural]
        forms = [(entry.msgstr_plural[0], either), (entry.msgstr_plural[1], [message.plural])]
    for translated, originals in forms:
        if all(placeholders(translated, text) != placeholders(text, text) for text in originals):
            return f"the placeholders differ in: {translated}"
    return None


def _place(path: Path) -> str:
    return Path(os.path.relpath(path, ROOT)).as_posix() if path.is_relative_to(ROOT) else str(path)


def _entry(message: MarkedText, comment: str) -> polib.POEntry:
    entry = polib.POEntry(msgid=message.singular, msgctxt=message.context or None, comment=comment)
    if message.plural:
        entry.msgid_plural, entry.msgstr_plural = message.plural, {0: "", 1: ""}
    return entry


def untranslated(messages: Iterable[MarkedText], folder: Path) -> list[polib.POEntry]:
    known = catalogues.translations(folder)
    findings: dict[catalogues.Key, polib.POEntry] = {}
    # Plurals come first, since an entry with both forms also serves a singular use of the message.
    for message in sorted(messages, key=lambda message: not message.plural):
        comment = ""
        if message.is_f_string:
            comment = "An f-string cannot be translated. Use named placeholders."
        elif message.key in known:
            path, entry = known[message.key]
            if not (problem := fault(message, entry)):
                continue
            comment = f"Mend {_place(path)}:{entry.linenum}: {problem}"
        finding = findings.setdefault(message.key, _entry(message, comment))
        finding.occurrences.append((_place(message.path), str(message.line)))
    return sorted(
        findings.values(), key=lambda entry: (entry.occurrences[0][0], int(entry.occurrences[0][1]))
    )


def unused(messages: Iterable[MarkedText], folder: Path) -> Iterator[polib.POEntry]:
    """Yields the entries for messages that are gone, and those that an earlier entry overrules."""
    used = {message.key for message in messages}
    known = catalogues.translations(folder)
    for path, entry in catalogues.entries(folder):
        key = catalogues.key_of(entry)
        first_path, first = known.get(key, (path, entry))
        if key not in used:
            entry.comment = "Not in the source."
        elif (first_path, first.linenum) != (path, entry.linenum):
            entry.comment = f"Already translated in {_place(first_path)}:{first.linenum}."
        else:
            continue
        entry.occurrences = [(_place(path), str(entry.linenum))]
        yield entry
