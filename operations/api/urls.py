"""The API, described at openapi.json and shown at docs. docs/api.md is its manual."""

from django.urls import path
from ninja import NinjaAPI, Swagger

from . import looking, moving, planning, table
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
    # Swagger's page would otherwise send the description to its makers' validator.
    docs=Swagger({"validatorUrl": None, "defaultModelsExpandDepth": 0}),
    auth=SeatToken(),
    throttle=SeatRate(f"{CALLS_A_MINUTE}/m"),
)
answer_in_json(api)
for subject in (looking, planning, moving, table):
    api.add_router("", subject.router)

urlpatterns = [path("", api.urls)]
