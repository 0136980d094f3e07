"""This middleware gives /api/ its own addresses, so a server loads the API's libraries only if called."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse

from operations.features.safekeeping.moving import require_not_moved
from tribes.errors import Refused

Handler = Callable[[HttpRequest], HttpResponse]


def failure(status: int, code: str, detail: str, **more: object) -> JsonResponse:
    return JsonResponse({"code": code, "detail": detail, **more}, status=status)


def middleware(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        if not request.path_info.startswith("/api/"):
            return get_response(request)
        try:
            require_not_moved()
        except Refused as refusal:
            return failure(HTTPStatus.GONE, refusal.code, str(refusal), **refusal.data)
        vars(request)["urlconf"] = "operations.api.urls"
        response = get_response(request)
        return (
            response
            if response.status_code < 400 or isinstance(response, JsonResponse)
            else _as_json(response)
        )

    return respond


def _as_json(page: HttpResponse) -> JsonResponse:
    """Answer in JSON for failures outside the API's views: an unknown address or method, or the database."""
    status = HTTPStatus(page.status_code)
    answer = failure(status, status.name.lower().replace("_", "-"), f"{status.description}.")
    for name in {"Allow", "Retry-After"} & set(page.headers):
        answer[name] = page[name]
    return answer
