from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from operations.features.advisors.demo import make_sandbox, switch_sides
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button
from tribes.access import account_action
from tribes.models import Account


@account_action
def add_demo(request: HttpRequest, account: Account) -> HttpResponse:
    return redirect(make_sandbox(account))


@campaign_button(policy.SWITCH_SIDES)
def switch(request: HttpRequest, scene: Scene) -> None:
    switch_sides(scene.viewer.own_seat)
