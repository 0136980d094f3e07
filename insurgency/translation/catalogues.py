"""The catalogues, `locale/LANGUAGE/SUBJECT.po`, merged into the one compiled file that Django reads."""

from collections.abc import Iterator
from pathlib import Path

import polib

from insurgency.errors import HostError
from insurgency.files import written_whole
from insurgency.paths import PACKAGE, fingerprint

LOCALE = PACKAGE / "locale"
PLURAL_FORMS = {"de": "nplurals=2; plural=(n != 1);"}


def entries(folder: Path) -> Iterator[tuple[Path, polib.POEntry]]:
    for path in sorted(folder.glob("*.po")):
        try:
            catalogue = polib.pofile(str(path), encoding="utf-8")
        except (OSError, UnicodeError) as error:
            raise HostError(f"Cannot read the catalogue {path}: {error}") from error
        yield from ((path, entry) for entry in catalogue if not entry.obsolete)


def translations(folder: Path) -> dict[str, tuple[Path, polib.POEntry]]:
    """Maps each message to its translation. If two catalogues have one, the first by name wins."""
    found: dict[str, tuple[Path, polib.POEntry]] = {}
    for path, entry in entries(folder):
        if entry.translated():
            found.setdefault(entry.msgid_with_context, (path, entry))
    return found


def compile_catalogues(cache: Path, locale: Path = LOCALE) -> None:
    """Compiles the catalogues that have changed. If none has, this costs only a hash of their files."""
    for language, plural_forms in PLURAL_FORMS.items():
        target = cache / "locale" / language / "LC_MESSAGES" / "django.mo"
        stamp = target.with_suffix(".stamp")
        current = fingerprint((locale / language).glob("*.po"))
        if target.exists() and stamp.exists() and stamp.read_text() == current:
            continue
        merged = polib.POFile(encoding="utf-8")
        merged.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": plural_forms}
        merged.extend(entry for _, entry in translations(locale / language).values())
        with written_whole(target) as draft:
            merged.save_as_mofile(str(draft))
        stamp.write_text(current)
