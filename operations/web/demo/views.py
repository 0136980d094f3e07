from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from operations.features.advisors.demo import make_sandbox, switch_sides
from operations.state import policy
from tribes.access import account_action, campaign_view
from tribes.models import Account
from tribes.viewers import Viewer


@account_action
def add_demo(request: HttpRequest, account: Account) -> HttpResponse:
    return redirect(make_sandbox(account))


@campaign_view(policy.SWITCH_SIDES)
@require_POST
def switch(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    switch_sides(viewer.own_seat)
    return redirect(viewer.url("board"))
