from collections.abc import Callable

from ninja import Router

from .access import Call
from .errors import FAILURES, Error

_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "schema": {"type": "string"},
    "description": "Any text. For a day, a call that repeats it gets the first answer and does nothing.",
}


def route(router: Router, method: str, address: str, answer: type) -> Callable[[Call], Call]:
    """Registers a call within one campaign, with the failures that any call can meet."""
    return router.api_operation(
        [method],
        f"/campaigns/{{int:campaign_id}}{address}",
        response={200: answer, FAILURES: Error},
        openapi_extra=None if method == "GET" else {"parameters": [_KEY]},
    )
