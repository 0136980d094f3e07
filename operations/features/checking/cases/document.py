"""Each value read from a JSON file knows its path, so that a message can point at a mistake."""

import json
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from insurgency.files import read_input
from insurgency.text import decode

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1_000_000


class BadFile(Exception):
    """The file is not of the form asked for. The message names the place and the cause."""


class _Object(dict[str, object]):
    """This dict remembers a repeated key, where `json` would quietly keep the last value."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.repeated = None
        if len(self) < len(pairs):
            self.repeated = Counter(key for key, _ in pairs).most_common(1)[0][0]


def quote(value: object) -> str:
    """Shorten a value for a message, and escape whatever a terminal would act on."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=not str(value).isprintable())
    return text if len(text) <= 80 else text[:77] + "..."


@dataclass(frozen=True)
class Node:
    value: object
    place: str = "$"

    def mistake(self, cause: str) -> BadFile:
        return BadFile(f"at {self.place}: {cause}")

    def unlike(self, expected: str) -> BadFile:
        return self.mistake(f"expected {expected}, found {quote(self.value)}")

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.unlike("true or false")
        return self.value

    def number(self, lowest: int, highest: int) -> int:
        # `isinstance` would accept true and false as numbers.
        if type(self.value) is not int or not lowest <= self.value <= highest:
            raise self.unlike(f"a whole number from {lowest} to {highest}")
        return self.value

    def text(self) -> str:
        if not isinstance(self.value, str) or not self.value:
            raise self.unlike("some text in quotes")
        return self.value

    def choice(self, known: Collection[str]) -> str:
        if not isinstance(self.value, str) or self.value not in known:
            raise self.unlike("one of " + ", ".join(known))
        return self.value

    def items(self) -> list["Node"]:
        if not isinstance(self.value, list):
            raise self.unlike("a list")
        return [Node(item, f"{self.place}[{index}]") for index, item in enumerate(self.value)]

    def entries(self, known: Collection[str] | None = None) -> dict[str, "Node"]:
        if not isinstance(self.value, dict):
            raise self.unlike("an object")
        if isinstance(self.value, _Object) and self.value.repeated is not None:
            raise self.mistake(f"the key {quote(self.value.repeated)} is there more than once")
        for key in self.value:
            if known is not None and key not in known:
                raise self.mistake(f"unknown key {quote(key)}; the keys here are {', '.join(known)}")
        return {key: self._child(key, value) for key, value in self.value.items()}

    def fields(self, *required: str, **defaults: object) -> dict[str, "Node"]:
        """Read an object with these keys and no others. Each absent key gets its default."""
        given = self.entries([*required, *defaults])
        for key in required:
            if key not in given:
                raise self.mistake(f"the key {quote(key)} is missing")
        return {key: self._child(key, value) for key, value in defaults.items()} | given

    def _child(self, key: str, value: object) -> "Node":
        return Node(value, self.place + (f".{key}" if key.isidentifier() else f"[{quote(key)}]"))


def load(path: str) -> Node:
    """Read the JSON in a file, or on standard input if `path` is "-"."""
    text = decode(_read(path))
    if text is None:
        raise BadFile("is not text; save the file as UTF-8")
    if not text.strip():
        raise BadFile("is empty")
    try:
        return Node(json.loads(text, object_pairs_hook=_Object))
    except json.JSONDecodeError as error:
        raise BadFile(f"at line {error.lineno}, column {error.colno}: not JSON ({error.msg})") from error
    except RecursionError as error:
        raise BadFile("is nested too deeply") from error
    except ValueError as error:
        raise BadFile("holds a number with thousands of digits") from error


def _read(path: str) -> bytes:
    try:
        data = read_input(path, MAX_BYTES + 1)
    except OSError as error:
        raise BadFile(f"cannot be read ({error.strerror})") from error
    if len(data) > MAX_BYTES:
        raise BadFile(f"is larger than the limit of {MAX_MEGABYTES} MB")
    return data
