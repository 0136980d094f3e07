"""The limit on a request's size. Only a form that takes a backup has a higher one."""

from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string

from .middleware import Handler

PERMIT_LASTS = timedelta(days=1)


def address_for_a_backup(request: HttpRequest) -> str:
    """Returns this page's address with a signed permit, which the server can check before it reads a body.

    Only those who were shown the form have one, so a stranger cannot fill the disk through that address.
    """
    return f"{request.path}?{TimestampSigner(salt=__name__ + request.path).sign('backup')}"


def limit_for(path: str, query: str) -> int:
    if query.startswith("backup:"):
        with suppress(BadSignature):
            TimestampSigner(salt=__name__ + path).unsign(query, PERMIT_LASTS)
            return int(settings.MAX_BACKUP_BYTES)
    return int(settings.MAX_REQUEST_BYTES)


def middleware(get_response: Handler) -> Handler:
    """Refuses an oversized request. It must run before anything reads the body, which the server dropped."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        length = request.META.get("CONTENT_LENGTH", "")
        limit = limit_for(request.path, request.META.get("QUERY_STRING", ""))
        if not str(length).isdecimal() or int(length) <= limit:
            return get_response(request)
        page = render_to_string("413.html", {"megabytes": limit // 1024**2}).encode()
        return HttpResponse(page, status=413, headers={"Content-Length": len(page)})

    return respond
