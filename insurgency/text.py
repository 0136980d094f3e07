"""A file's bytes as text."""

import chardet

# What Excel, Notepad and PowerShell write. A short table gives too little to choose among more.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp850"),
)


def decode(data: bytes) -> str | None:
    """None if it is not text."""
    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=ENCODINGS, no_match_encoding=None)
    return data.decode(found["encoding"], "replace") if found["encoding"] else None
