"""The lines that tales are made of, read from the files in `lines/`. docs/tales.md describes their format."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from django.utils import translation

LINES = Path(__file__).parent / "lines"

Pools = dict[str, list[str]]


@dataclass(frozen=True)
class Phrasebook:
    """A phrasebook has one language's lines in pools, such as `won.sabotage`, of interchangeable lines."""

    pools: Pools

    def word(self, name: str) -> str:
        return self.pools[name][0]

    def afterwards(self) -> "Phrasebook":
        """Return the book for the time after the Watchers broke, whose pools replace their namesakes."""
        own = {name: lines for name, lines in self.pools.items() if name.startswith("afterwards.")}
        return Phrasebook(self.pools | {name.partition(".")[2]: lines for name, lines in own.items()})

    def number(self, count: int) -> str:
        """Spell out a count of two or more, as far as the language's list goes."""
        spelt = self.word("numbers").split()
        return spelt[count - 2] if 0 <= count - 2 < len(spelt) else str(count)


def newest_printing() -> int:
    """A printing is a numbered folder of lines. New lines go in a new one, so old tales stay the same."""
    return max(int(folder.name) for folder in LINES.iterdir() if folder.name.isdigit())


def phrasebook(printing: int = 1) -> Phrasebook:
    """Return the lines of that printing and of all earlier ones, in the active language."""
    return _read(LINES, printing, (translation.get_language() or "en").partition("-")[0])


@cache
def _read(folder: Path, printing: int, language: str) -> Phrasebook:
    pools: Pools = defaultdict(list)
    for number in range(1, min(printing, newest_printing()) + 1):
        for file in sorted(folder.glob(f"{number}/{language}/*.toml")):
            for name, lines in _pools(tomllib.loads(file.read_text("utf-8-sig"))):
                pools[name] += lines
    return Phrasebook(dict(pools)) if pools else _read(folder, printing, "en")


def _pools(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from _pools(value, f"{prefix}{name}.")
        else:
            yield prefix + name, [line.strip() for line in value.splitlines() if line.strip()]
