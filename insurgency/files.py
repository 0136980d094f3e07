"""Writing to the data folder while other processes may be doing the same."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from filelock import FileLock


def make_private_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


@contextmanager
def written_whole(target: Path) -> Iterator[Path]:
    """Yield a draft to write, which takes the target's place only once it is complete."""
    make_private_folder(target.parent)
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}")
    draft.touch(mode=0o600)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        with suppress(FileNotFoundError):
            draft.unlink()


@cache
def kept_secret_key(data_dir: Path) -> str:
    """The installation's key, drawn on first use."""
    path = data_dir / "secret-key"
    if not path.exists():
        make_private_folder(data_dir)
        with FileLock(data_dir / "secret-key.lock"):
            if not path.exists():
                with written_whole(path) as draft:
                    draft.write_text(secrets.token_urlsafe(50), encoding="utf-8")
    return path.read_text(encoding="utf-8").strip()
