"""Static files straight from where they are installed, compressed and cached, with no collectstatic."""

import gzip
from functools import cache, lru_cache
from pathlib import Path
from typing import cast

from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotFound
from django.utils.cache import get_conditional_response
from whitenoise.middleware import WhiteNoiseMiddleware

from .joining import JOINED, joined_file

COMPRESSIBLE = (".css", ".js", ".json", ".mjs", ".svg", ".txt", ".webmanifest")


@cache
def _compressed(path: str) -> bytes:
    return gzip.compress(Path(path).read_bytes(), compresslevel=6)


@lru_cache(maxsize=64)
def _joined(kind: str, listed: str, zipped: bool) -> bytes:
    """This cache has a limit, since anyone may ask for any list of parts."""
    content = joined_file(kind, listed).encode()
    return gzip.compress(content, compresslevel=6) if zipped else content


class StaticMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Serves joined and compressed files from memory, and leaves all others to WhiteNoise."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        name = request.path_info.removeprefix(self.static_prefix)
        zipped = "gzip" in request.headers.get("Accept-Encoding", "")
        if found := JOINED.fullmatch(name):
            try:
                content = _joined(found[1], found[2], zipped)
            except FileNotFoundError:
                return HttpResponseNotFound()
        elif zipped and name.endswith(COMPRESSIBLE) and request.path_info in self.files:
            path, _headers = self.files[request.path_info].get_path_and_headers({})
            content = _compressed(path)
        else:
            return cast(HttpResponseBase, super().__call__(request))
        # The prefix names the version of the files, so it can tell a reloading browser to keep its copy.
        headers = {"ETag": f'W/"{self.static_prefix}"', "Vary": "Accept-Encoding"}
        self.add_cache_headers(headers, name, request.path_info)
        response = HttpResponse(content, f"{self.media_types.get_type(name)}; charset=utf-8", headers=headers)
        if zipped:
            response["Content-Encoding"] = "gzip"
        return get_conditional_response(request, headers["ETag"], response=response) or response

    def immutable_file_test(self, path: str, url: str) -> bool:
        return not self.autorefresh
