from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from operations.features.advisors.solo import services
from operations.state import policy
from tribes.access import account_action, campaign_view
from tribes.models import Account
from tribes.viewers import Viewer


@account_action
def start(request: HttpRequest, account: Account) -> HttpResponse:
    return redirect(services.start_solo(account, request.POST.get("scenario", "standard")))


@campaign_view(policy.CHOOSE_MISSIONS)
@require_POST
def choose_missions(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.choose_missions(viewer.own_seat, played_out=bool(request.POST.get("played_out")))
    return redirect(viewer.url("board"))
