from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Annotated, Any, TypeVar

from django.http import HttpRequest
from ninja import Path, Router

from operations.state.scene import Scene
from tribes.errors import Refused

from .access import act, scene_after, scene_in
from .errors import FAILURES, Error
from .fields import Shown

CampaignId = Annotated[int, Path(ge=1, le=999_999_999)]
Call = TypeVar("Call", bound=Callable[..., Any])

_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "schema": {"type": "string"},
    "description": "Any text. For a day, a call that repeats it gets the first answer and does nothing.",
}


def route(
    router: Router,
    method: str,
    address: str,
    then: Callable[[Scene], Shown] | None = None,
    changes_nothing: bool = False,
) -> Callable[[Call], Call]:
    """Register a call within one campaign. The call gets the scene of the token's seat, then its parameters.

    A call that only changes something returns nothing, and is answered by `then` from the new scene.
    The call's module and name make its public id in OpenAPI, and its docstring is the public description.
    """

    def register(call: Call) -> Call:
        def view(request: HttpRequest, campaign_id: CampaignId, **sent: Any) -> object:
            def answer() -> Any:
                scene = scene_in(request, campaign_id)
                if then is None:
                    return call(scene, **sent)
                try:
                    call(scene, **sent)
                except Refused as refusal:
                    # A program that asks for something which is already done gets a success, not an error.
                    if refusal.code != "already-done":
                        raise
                return then(scene_after(scene))

            return answer() if method == "GET" or changes_nothing else act(request, answer)

        # Ninja finds the parameters in the view's signature, so the call's own replace `**sent` there.
        *shared, _sent = signature(view).parameters.values()
        _scene, *own = signature(call).parameters.values()
        vars(view)["__signature__"] = signature(view).replace(parameters=[*shared, *own])
        router.api_operation(
            [method],
            f"/campaigns/{{int:campaign_id}}{address}",
            response={200: signature(then or call).return_annotation, FAILURES: Error},
            openapi_extra=None if method == "GET" else {"parameters": [_KEY]},
        )(wraps(call)(view))
        return call

    return register
