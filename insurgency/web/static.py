"""Static files straight from where they are installed, compressed and cached, with no collectstatic."""

import gzip
import shutil
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, cast
from wsgiref.headers import Headers

from django.conf import settings
from django.contrib.staticfiles.finders import BaseFinder
from django.core.files.storage import FileSystemStorage
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotFound
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.responders import StaticFile

from insurgency.files import written_whole
from insurgency.paths import library_folder, plotly_script

from .joining import JOINED, joined_file

COMPRESSIBLE = {".css", ".js", ".json", ".mjs", ".svg", ".txt", ".webmanifest"}
_SWAGGER = ("swagger-ui.css", "swagger-ui-bundle.js")


@cache
def _borrowed() -> dict[str, Path]:
    """Maps the static address of each file that comes from a library to where it is installed."""
    swagger = library_folder("ninja") / "static" / "ninja"
    files = [("plotly", plotly_script()), *(("swagger", swagger / name) for name in _SWAGGER)]
    return {f"{folder}/{file.name}": file for folder, file in files}


class LibraryFinder(BaseFinder):
    """Serves only the borrowed files, since their folders hold megabytes of other things."""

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
    """Returns the folder for compressed copies. Each version of the static files has its own."""
    return Path(settings.CACHE_DIR, settings.STATIC_URL.strip("/"))


@lru_cache(maxsize=64)
def _joined_content(kind: str, listed: str, zipped: bool) -> bytes:
    """Caches joined files in bounded memory and not on disk, since anyone may ask for any list of parts."""
    content = joined_file(kind, listed).encode()
    return gzip.compress(content, compresslevel=6) if zipped else content


class StaticMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not (found := JOINED.fullmatch(request.path_info.removeprefix(self.static_prefix))):
            return cast(HttpResponseBase, super().__call__(request))
        zipped = "gzip" in request.headers.get("Accept-Encoding", "")
        try:
            content = _joined_content(found[1], found[2], zipped)
        except FileNotFoundError:
            return HttpResponseNotFound()
        headers = dict(self.lasting_headers(found[0]), Vary="Accept-Encoding")
        return HttpResponse(content, headers=headers | ({"Content-Encoding": "gzip"} if zipped else {}))

    def lasting_headers(self, path: str) -> list[tuple[str, str]]:
        headers = Headers([("Cache-Control", f"max-age={self.FOREVER}, public, immutable")])
        self.add_mime_headers(headers, path, path)
        return headers.items()

    def get_static_file(self, path: str, url: str, stat_cache: object = None) -> StaticFile:
        if self.autorefresh:
            return super().get_static_file(path, url)
        encodings = {"gzip": self.compressed(path, url)} if Path(path).suffix in COMPRESSIBLE else {}
        return StaticFile(path, self.lasting_headers(path), encodings=encodings)

    def compressed(self, path: str, url: str) -> str:
        target = compressed_folder() / f"{url.removeprefix(self.static_prefix)}.gz"
        if not target.exists():
            with written_whole(target) as draft, Path(path).open("rb") as source:  # noqa: SIM117
                with gzip.open(draft, "wb", compresslevel=6) as packed:
                    shutil.copyfileobj(source, packed)
        return str(target)
