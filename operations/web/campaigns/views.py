from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from operations.features.advisors.solo.reading import solo_of
from operations.play import campaigns as services
from operations.reading.campaigns import campaign_cards, lost_seats
from operations.reading.endings import offers
from operations.state import policy
from operations.state.scene import Scene
from operations.web.navigation import other_groups, usual_links
from operations.web.pages import render_scene
from tribes.access import account_of, campaign_view
from tribes.errors import Refused
from tribes.form_pages import form_page, posted, refusals_on
from tribes.viewers import Viewer, anyone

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


@campaign_view(anyone)
@require_safe
def overview(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    usual = usual_links(viewer, is_solo=solo_of(scene) is not None)
    groups = other_groups(viewer, usual)
    return render_scene(request, scene, "campaigns/overview.html", usual=usual, groups=groups)


@campaign_view(policy.RENAME_CAMPAIGN)
@form_page
def manage(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = RenameForm(posted(request), initial={"name": viewer.campaign.name})
    if form.is_valid():
        services.rename_campaign(viewer.own_seat, form.cleaned_data["name"])
        messages.success(request, _("The campaign is renamed."))
        return redirect(viewer.url("manage"))
    scene = Scene(viewer)
    reached = [offer for offer in offers(scene, declined_too=True) if offer.ending]
    return render_scene(request, scene, "campaigns/manage.html", form=form, reached=reached)


@campaign_view(policy.END_CAMPAIGN)
@require_POST
def end(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.end_campaign(viewer.own_seat, request.POST.get("finish", ""))
    return redirect(viewer.url("board"))


@campaign_view(policy.DECLINE_ENDING)
@require_POST
def play_on(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.decline_ending(viewer.own_seat, request.POST.get("finish", ""))
    return redirect(viewer.url("board"))


@campaign_view(policy.RESUME_CAMPAIGN)
@require_POST
def resume(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.resume_campaign(viewer.own_seat)
    return redirect(viewer.url("board"))


@campaign_view(policy.REVEAL_ALL)
@require_POST
def reveal_all(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if not request.POST.get("sure"):
        raise Refused("unconfirmed", _("Tick the box to confirm that you want to reveal everything."))
    services.reveal_everything(viewer.own_seat)
    return redirect(viewer.url("history"))
