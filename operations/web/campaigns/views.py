from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from operations.features.advisors.solo.reading.games import solo_of
from operations.play import campaigns as services
from operations.reading.campaigns import campaign_cards, lost_seats
from operations.reading.endings import offers
from operations.state import policy
from operations.state.scene import Scene
from operations.web.navigation import other_groups, usual_links
from operations.web.pages import campaign_button, campaign_form, campaign_page, render_scene
from tribes.access import account_of
from tribes.errors import Refused
from tribes.form_pages import form_page, posted, refusals_on
from tribes.viewers import anyone

from .forms import NewCampaignForm, RenameForm


@login_required
@form_page
def home(request: HttpRequest) -> HttpResponse:
    account = account_of(request)
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            ruleset = form.private(form.usual)
            return redirect(services.start_campaign(form.cleaned_data["name"], account, ruleset))
    cards = campaign_cards(account)
    context = {
        "cards": [card for card in cards if not card.is_done_with],
        "finished": [card for card in cards if card.is_done_with],
        "form": form,
        "lost_seats": lost_seats(account),
    }
    return render(request, "campaigns/home.html", context, status=422 if form.errors else 200)


@campaign_page(anyone)
def overview(request: HttpRequest, scene: Scene) -> HttpResponse:
    usual = usual_links(scene.viewer, is_solo=solo_of(scene) is not None)
    groups = other_groups(scene.viewer, usual)
    return render_scene(request, scene, "campaigns/overview.html", usual=usual, groups=groups)


@campaign_form(policy.RENAME_CAMPAIGN)
def manage(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = RenameForm(posted(request), initial={"name": scene.campaign.name})
    if form.is_valid():
        services.rename_campaign(scene.viewer.own_seat, form.cleaned_data["name"])
        messages.success(request, _("The campaign is renamed."))
        return redirect(scene.viewer.url("manage"))
    reached = [offer for offer in offers(scene, declined_too=True) if offer.ending]
    return render_scene(request, scene, "campaigns/manage.html", form=form, reached=reached)


@campaign_button(policy.END_CAMPAIGN)
def end(request: HttpRequest, scene: Scene) -> None:
    services.end_campaign(scene.viewer.own_seat, request.POST.get("finish", ""))


@campaign_button(policy.DECLINE_ENDING)
def play_on(request: HttpRequest, scene: Scene) -> None:
    services.decline_ending(scene.viewer.own_seat, request.POST.get("finish", ""))


@campaign_button(policy.RESUME_CAMPAIGN)
def resume(request: HttpRequest, scene: Scene) -> None:
    services.resume_campaign(scene.viewer.own_seat)


@campaign_button(policy.REVEAL_ALL)
def reveal_all(request: HttpRequest, scene: Scene) -> HttpResponse:
    if not request.POST.get("sure"):
        raise Refused("unconfirmed", _("Tick the box to confirm that you want to reveal everything."))
    services.reveal_everything(scene.viewer.own_seat)
    return redirect(scene.viewer.url("history"))
