"""Writes to the data folder while other processes may be doing the same, and reads a command's input."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path

from filelock import FileLock


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """Yields a draft to write, which takes the target's place only once it is complete."""
    make_private_folder(target.parent)
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
    draft.touch(mode=0o600)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


@cache
def kept_secret_key(data_dir: Path) -> str:
    """Returns the installation's secret key, which is drawn and saved on first use."""
    path = data_dir / "secret-key"
    if not path.exists():
        make_private_folder(data_dir)
        with FileLock(data_dir / "secret-key.lock"):
            if not path.exists():
                with written_whole(path) as draft:
                    draft.write_text(secrets.token_urlsafe(50), encoding="utf-8")
    return path.read_text(encoding="utf-8").strip()


def read_input(name: str, most_bytes: int = -1) -> bytes:
    """Reads the file that a command was given, or standard input if the name is "-"."""
    with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
        return file.read(most_bytes)
