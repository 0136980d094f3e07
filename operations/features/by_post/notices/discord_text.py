"""Text as Discord takes it: escaped, and no longer than a message."""

import re
from collections.abc import Iterable, Sequence

MAX_LENGTH = 2000
# This matches Markdown, mentions, the colon of an emoji or link, and a list's mark at the start.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]@#]|:(?=\S)|^-|(?<=^\d)\.")


def escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def length(text: str) -> int:
    """An emoji counts as two, which is safe whichever way the receiver counts."""
    return len(text.encode("utf-16-le")) // 2


def fitted(lines: Iterable[str], end: Sequence[str] = (), room: int = MAX_LENGTH) -> str:
    """Lines that do not fit are replaced by an ellipsis. The lines in `end` always stay."""
    kept: list[str] = []
    for line in lines:
        if length("\n".join([*kept, line, "…", *end])) > room:
            kept.append("…")
            break
        kept.append(line)
    return "\n".join([*kept, *end])


def cut(text: str, limit: int) -> str:
    return " ".join(text.split()).encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")
