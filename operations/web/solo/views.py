from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from operations.features.advisors.solo import services
from operations.features.advisors.solo.game_seeds import MAX_TYPED, GameSeed
from operations.features.advisors.solo.reading.games import games_with_seed
from operations.features.setting_up.houserules.scenarios import BLURBS, TITLES
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button
from tribes.access import account_action
from tribes.errors import Refused
from tribes.models import Account


@account_action
def start(request: HttpRequest, account: Account) -> HttpResponse:
    if "seed" in request.POST:
        return redirect(services.start_from_seed(account, GameSeed.read(request.POST["seed"])))
    return redirect(services.start_solo(account, request.POST.get("scenario", "standard")))


@require_safe
def shared_game(request: HttpRequest) -> HttpResponse:
    """Say which game a seed leads to, or what is wrong with it. Opening a link starts nothing.

    The page needs no sign-in, since a friend who is sent the link may have no account on this server.
    """
    typed = request.GET.get("seed", "")[:MAX_TYPED]
    try:
        seed = GameSeed.read(typed)
    except Refused as refusal:
        return render(request, "solo/shared.html", {"typed": typed, "refusal": typed and refusal})
    about = {
        "seed": seed,
        "title": TITLES[seed.scenario],
        "blurb": BLURBS[seed.scenario],
        "played_before": isinstance(request.user, Account) and games_with_seed(request.user, seed.code),
    }
    return render(request, "solo/shared.html", about)


@campaign_button(policy.CHOOSE_MISSIONS)
def choose_missions(request: HttpRequest, scene: Scene) -> None:
    services.choose_missions(scene.viewer.own_seat, played_out=bool(request.POST.get("played_out")))
