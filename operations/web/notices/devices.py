"""Turning push on and off in one browser. static/js/app/push.js is the other half."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from operations.features.by_post.notices import subscriptions
from tribes.access import account_of
from tribes.errors import Refused

# Under this key, the session holds this browser's address at its push service.
ENDPOINT = "push_endpoint"
# Under this key, the session holds the offers that were declined. Safari's hint and the installed app's offer
# count separately, since newer iPhones copy the session into the app.
DECLINED = "push_declined"
OFFERS = {"off", "uninstalled", "insecure"}


def is_subscribed(request: HttpRequest) -> bool:
    endpoint = request.session.get(ENDPOINT)
    return endpoint is not None and subscriptions.is_subscribed(account_of(request), endpoint)


@receiver(user_logged_out)
def forget_this_browser(request: HttpRequest, **_: Any) -> None:
    if endpoint := request.session.pop(ENDPOINT, None):
        subscriptions.unsubscribe(request.user.pk, endpoint)


@login_required
@sensitive_post_parameters()
@require_POST
def subscribe(request: HttpRequest) -> HttpResponse:
    endpoint, p256dh, auth = (request.POST.get(name, "") for name in ("endpoint", "p256dh", "auth"))
    try:
        subscriptions.subscribe(account_of(request), endpoint, p256dh, auth)
    except Refused as refusal:
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", status=422)
    if request.session.get(ENDPOINT) != endpoint:
        forget_this_browser(request)
    request.session[ENDPOINT] = endpoint
    return HttpResponse(status=204)


@login_required
@require_POST
def unsubscribe(request: HttpRequest) -> HttpResponse:
    declined = OFFERS.intersection(request.POST.getlist("declined"))
    request.session[DECLINED] = sorted(declined.union(request.session.get(DECLINED, ())))
    if declined <= {"off"}:
        forget_this_browser(request)
    return HttpResponse(status=204)
