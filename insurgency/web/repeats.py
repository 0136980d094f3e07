"""A form that arrives twice acts once: a double click, a resend after a lost answer, two requests at once."""

import time
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import salted_hmac
from filelock import FileLock

from .middleware import Handler

KEPT_SECONDS = 600


class Answer(NamedTuple):
    form: str
    at: float
    response: HttpResponseBase


def answer_repeats(get_response: Handler) -> Handler:
    """A device that sends the same form twice in a row gets the first answer again.

    Django masks the CSRF token anew for each page, so a form that is filled in afresh is never the same.
    Answers are files, since every web process must find them, and a killed one must let go of its lock.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        device = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        # An htmx form stays on its page to be sent again, and names the state that it is meant for.
        if request.method != "POST" or not device or "HX-Request" in request.headers:
            return get_response(request)
        if not (token := request.POST.get("csrfmiddlewaretoken")):
            return get_response(request)
        arrived, form, folder = time.time(), _digest(request), settings.CACHE_DIR / "answers"
        answers = FileBasedCache(str(folder), {"TIMEOUT": KEPT_SECONDS})
        key = salted_hmac(__name__, device).hexdigest()
        with FileLock(folder / f"{form[:2]}.lock"):
            last: Answer | None = answers.get(key)
            # A script sends its cookie as the token, the same each time. It repeats itself only at once.
            if last and last.form == form and (token != device or arrived < last.at):
                return last.response
            answers.delete(key)
            response = get_response(request)
            if response.status_code == 302:
                with suppress(OSError):  # The deed is done, and a full disk must not say otherwise.
                    answers.set(key, Answer(form, time.time(), response))
            return response

    return middleware


def _digest(request: HttpRequest) -> str:
    files = [(name, file.name, file.size) for name, each in request.FILES.lists() for file in each]
    sent = (request.get_full_path(), list(request.POST.lists()), files)
    return salted_hmac(__name__, ascii(sent), algorithm="sha256").hexdigest()
