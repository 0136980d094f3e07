"""Finds the seat behind an API call's token, limits its rate, and answers repeated calls."""

import json
from collections.abc import Callable
from datetime import timedelta
from typing import cast

from django.core.cache.backends.locmem import LocMemCache
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja.responses import NinjaJSONEncoder
from ninja.security import HttpBearer
from ninja.throttling import SimpleRateThrottle

from operations.play.keys import find_token
from operations.state.repeats import answer_lost, attempting
from operations.state.scene import Scene
from tribes.errors import Refused
from tribes.models import Seat, SeatKey
from tribes.viewers import Viewer

from .fields import Shown

CALLS_A_MINUTE = 1200


class SeatToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> SeatKey | None:
        return find_token(token)


def token_of(request: HttpRequest) -> SeatKey:
    return cast(SeatKey, vars(request)["auth"])


class SeatRate(SimpleRateThrottle):
    cache = LocMemCache("api-rate", {"OPTIONS": {"MAX_ENTRIES": 5000}})

    def get_cache_key(self, request: HttpRequest) -> str:
        return str(token_of(request).seat_id)


def scene_in(request: HttpRequest, campaign_id: int) -> Scene:
    if (seat := token_of(request).seat).campaign_id != campaign_id:
        raise Refused("not-found", _("This token has no seat in that campaign."))
    return Scene(Viewer.seated(seat))


def scene_after(scene: Scene) -> Scene:
    """Return the scene after a change, which may have changed the seat too."""
    return Scene(Viewer.seated(Seat.objects.select_related("campaign").get(pk=scene.viewer.own_seat.pk)))


def act(request: HttpRequest, call: Callable[[], Shown]) -> Shown | HttpResponse:
    """Make a call that changes something. With an Idempotency-Key, a repeat gets the first answer."""
    token = token_of(request)
    if token.read_only:
        raise Refused("read-only", _("This token may only read."))
    if not (key := request.headers.get("Idempotency-Key")):
        return call()
    asked = request.method, request.get_full_path(), request.body
    with attempting((token.secret, key), asked, timedelta(days=1)) as attempt:
        if attempt.repeats:
            if not (answer := attempt.repeats.answer):
                raise answer_lost()
        elif attempt.earlier:
            raise Refused("key-reused", _("This Idempotency-Key came with another call before."))
        else:
            try:
                attempt.keep(answer := json.dumps(call(), cls=NinjaJSONEncoder))
            except Refused:
                attempt.withdraw()
                raise
    return HttpResponse(answer, "application/json; charset=utf-8")
