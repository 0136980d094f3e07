"""Reads a JSON file into typed values, or says where its first mistake is."""

import json
from collections import Counter
from typing import TypeVar

import msgspec

from insurgency.files import read_input
from insurgency.text import decode

MAX_MEGABYTES = 20
MAX_BYTES = MAX_MEGABYTES * 1_000_000

T = TypeVar("T")


class BadFile(Exception):
    """The file is not of the form asked for. The message names the place and the cause."""


def load(path: str, kind: type[T]) -> T:
    """Read the JSON in a file, or on standard input if `path` is "-"."""
    try:
        data = read_input(path, MAX_BYTES + 1)
    except OSError as error:
        raise BadFile(f"cannot be read ({error.strerror})") from error
    if len(data) > MAX_BYTES:
        raise BadFile(f"is larger than the limit of {MAX_MEGABYTES} MB")
    if (text := decode(data)) is None:
        raise BadFile("is not text; save the file as UTF-8")
    if not text.strip():
        raise BadFile("is empty")
    try:
        return msgspec.convert(json.loads(text, object_pairs_hook=_object), kind)
    except json.JSONDecodeError as error:
        raise BadFile(f"at line {error.lineno}, column {error.colno}: not JSON ({error.msg})") from error
    except (msgspec.ValidationError, UnicodeError) as error:
        # The cause may quote a key of any length, with characters that a terminal would act on.
        cause = str(error)[:500]
        raise BadFile(f"has a mistake: {cause if cause.isprintable() else ascii(cause)}") from error
    except RecursionError as error:
        raise BadFile("is nested too deeply") from error
    except ValueError as error:
        raise BadFile("holds a number with thousands of digits") from error


def _object(pairs: list[tuple[str, object]]) -> object:
    """`json` would quietly keep the last value of a repeated key, and cannot say where the object is.

    So such an object becomes a stand-in that fits nowhere. msgspec reports its place and its type's name.
    """
    if len(entries := dict(pairs)) == len(pairs):
        return entries
    [(repeated, _times)] = Counter(key for key, _ in pairs).most_common(1)
    return type(f"the key {repeated!r:.80} more than once", (), {})()
