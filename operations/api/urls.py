"""The API, described at openapi.json and shown at docs. docs/reference/api.md is its manual."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.views.generic import TemplateView
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError

from insurgency.trouble import trouble_behind
from tribes.errors import Refused

from . import looking, moving, planning, table, team
from .access import CALLS_A_MINUTE, SeatRate, SeatToken
from .errors import answer_in_json

api = NinjaAPI(
    title="Insurgency",
    version="1",
    description=(
        "All that a seat does in a round. Make a token under **Campaign → The table**, and send it as "
        "`Authorization: Bearer TOKEN`. `GET /seat` gives the campaign's id.\n\n"
        f"A seat can make {CALLS_A_MINUTE:,} calls a minute. An error has a stable `code` and a `detail` for "
        "people, in the language of `Accept-Language`."
    ),
    urls_namespace="api",
    docs_url=None,
    auth=SeatToken(),
    throttle=SeatRate(f"{CALLS_A_MINUTE}/m"),
)
for kind in (Refused, ValidationError, HttpError):
    api.exception_handler(kind)(answer_in_json)
for subject in (looking, planning, team, moving, table):
    api.add_router("", subject.router)

urlpatterns = [
    path("api/v1/docs", TemplateView.as_view(template_name="api/docs.html")),
    path("api/v1/", api.urls),
]


# These handlers draw no page, since the door turns the status into JSON.
def handler400(request: HttpRequest, exception: Exception) -> HttpResponse:
    return HttpResponse(status=400)


def handler404(request: HttpRequest, exception: Exception) -> HttpResponse:
    return HttpResponse(status=404)


def handler500(request: HttpRequest) -> HttpResponse:
    if trouble := trouble_behind(sys.exception()):
        return JsonResponse(
            {"code": trouble.value, "detail": trouble.label}, status=503, headers={"Retry-After": "5"}
        )
    return HttpResponse(status=500)
