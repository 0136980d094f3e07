"""Every failure under /api/ is JSON with a stable `code` and a `detail` for people."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Schema
from ninja.errors import AuthenticationError, HttpError, Throttled, ValidationError

from tribes.errors import Refused

from .door import failure

_OUT_OF_TURN = (
    *("ended", "paused", "deleted", "sealed", "moved-on", "before-unrest", "deadline-passed"),
    *("locked", "not-locked", "plan-changed", "overtaken", "already-rolled", "seat-changed", "stale"),
    *("key-reused", "answer-lost"),
)
STATUS = dict.fromkeys(_OUT_OF_TURN, 409) | {
    "other-seat": 403,
    "not-shown": 403,
    "read-only": 403,
    "not-found": 404,
    "too-many-remarks": 429,
}


class Error(Schema):
    code: str
    detail: str
    data: dict[str, Any] = {}


FAILURES = frozenset({400, 401, 403, 404, 409, 413, 422, 429, 503})


def answer_in_json(request: HttpRequest, error: Refused | ValidationError | HttpError) -> HttpResponse:
    match error:
        case Refused():
            return failure(STATUS.get(error.code, 422), error.code, str(error), data=error.data)
        case ValidationError():
            places = (
                f"{'.'.join(map(str, each['loc'][2:] or each['loc']))}: {each['msg']}."
                for each in error.errors[:10]
            )
            return failure(422, "invalid", " ".join(places))
        case AuthenticationError():
            response = failure(401, "no-token", _("Send a live token as “Authorization: Bearer TOKEN”."))
            response["WWW-Authenticate"] = "Bearer"
            return response
        case Throttled():
            # Ninja adds the header Retry-After.
            words = _("This seat has made too many calls. Wait, then try again.")
            return failure(429, "too-many-calls", words)
    return failure(error.status_code, "unreadable", _("The body is not JSON, or is larger than 2.5 MB."))
