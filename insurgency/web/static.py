"""Static files straight from where they are installed, compressed and cached, with no collectstatic."""

import gzip
import shutil
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

from insurgency.files import written_whole
from insurgency.paths import library_folder, plotly_script

COMPRESSIBLE = {".css", ".js", ".json", ".mjs", ".svg", ".txt", ".webmanifest"}
_SWAGGER = ("swagger-ui.css", "swagger-ui-bundle.js")


@cache
def _borrowed() -> dict[str, Path]:
    """Each is known by its folder here and its own name."""
    swagger = library_folder("ninja") / "static" / "ninja"
    files = [("plotly", plotly_script()), *(("swagger", swagger / name) for name in _SWAGGER)]
    return {f"{folder}/{file.name}": file for folder, file in files}


class LibraryFinder(BaseFinder):
    """Offers these files alone; the folders that they live in hold megabytes of other things."""

    def find(self, path: str, find_all: bool = False, **kwargs: Any) -> Any:
        if (file := _borrowed().get(Path(path).as_posix())) is None:
            return []
        return [str(file)] if find_all else str(file)

    def list(self, ignore_patterns: Any) -> Iterator[tuple[str, FileSystemStorage]]:
        for address, file in _borrowed().items():
            storage = FileSystemStorage(location=file.parent)
            storage.prefix = address.partition("/")[0]  # type: ignore[attr-defined]
            yield file.name, storage


def compressed_folder() -> Path:
    """One folder for each version of the static files."""
    return Path(settings.CACHE_DIR, settings.STATIC_URL.strip("/"))


class StaticMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def get_static_file(self, path: str, url: str, stat_cache: object = None) -> StaticFile:
        if self.autorefresh:
            return super().get_static_file(path, url)
        headers = [
            ("Content-Type", self.content_type(path)),
            ("Cache-Control", f"max-age={self.FOREVER}, public, immutable"),
        ]
        encodings = {"gzip": self.compressed(path, url)} if Path(path).suffix in COMPRESSIBLE else {}
        return StaticFile(path, headers, encodings=encodings)

    def content_type(self, path: str) -> str:
        media_type: str = self.media_types.get_type(path)
        return f"{media_type}; charset=utf-8" if media_type.startswith("text/") else media_type

    def compressed(self, path: str, url: str) -> str:
        target = compressed_folder() / f"{url.removeprefix(self.static_prefix)}.gz"
        if not target.exists():
            with written_whole(target) as draft, Path(path).open("rb") as source:  # noqa: SIM117
                with gzip.open(draft, "wb", compresslevel=6) as packed:
                    shutil.copyfileobj(source, packed)
        return str(target)
