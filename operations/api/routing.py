from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Annotated, Any, TypeVar

from django.http import HttpRequest
from ninja import Path, Router, Schema

from .access import act, scene_in
from .errors import FAILURES, Error

CampaignId = Annotated[int, Path(ge=1, le=999_999_999)]
Call = TypeVar("Call", bound=Callable[..., Schema])

_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "schema": {"type": "string"},
    "description": "Any text. For a day, a call that repeats it gets the first answer and does nothing.",
}


def route(router: Router, method: str, address: str, changes_nothing: bool = False) -> Callable[[Call], Call]:
    """Register a call within one campaign. The call gets the scene of the token's seat, then its parameters.

    The call's module and name make its public id in OpenAPI, and its docstring is the public description.
    """

    def register(call: Call) -> Call:
        def view(request: HttpRequest, campaign_id: CampaignId, **sent: Any) -> object:
            def answer() -> Schema:
                return call(scene_in(request, campaign_id), **sent)

            return answer() if method == "GET" or changes_nothing else act(request, answer)

        # Ninja finds the parameters in the view's signature, so the call's own replace `**sent` there.
        *shared, _sent = signature(view).parameters.values()
        _scene, *own = signature(call).parameters.values()
        vars(view)["__signature__"] = signature(view).replace(parameters=[*shared, *own])
        router.api_operation(
            [method],
            f"/campaigns/{{int:campaign_id}}{address}",
            response={200: signature(call).return_annotation, FAILURES: Error},
            openapi_extra=None if method == "GET" else {"parameters": [_KEY]},
        )(wraps(call)(view))
        return call

    return register
