from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from operations.features.safekeeping import deleting
from operations.play import handover as seats
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import render_scene
from tribes.access import account_action, campaign_view
from tribes.form_pages import form_page, posted, refusals_on
from tribes.models import Account
from tribes.viewers import Viewer

from .forms import DeleteCampaignForm, HandOverForm, RestoreCampaignForm


@campaign_view(policy.HAND_OVER)
@form_page
def hand_over(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = HandOverForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            heir = seats.hand_over_gm_seat(viewer.own_seat, form.cleaned_data["seat"])
            messages.success(request, _("%(name)s is the GM now.") % {"name": heir.name})
            return redirect(viewer.url("board"))
    scene = Scene(viewer)
    candidates = seats.candidates(viewer.campaign, scene.phase)
    return render_scene(
        request,
        scene,
        "corrections/hand_over.html",
        form=form,
        candidates=candidates,
        possible=any(not candidate.bar for candidate in candidates),
    )


@campaign_view(policy.DELETE_CAMPAIGN)
@form_page
def delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = DeleteCampaignForm(posted(request))
    if form.is_valid():
        with refusals_on(form, "name"):
            deleting.delete_campaign(viewer.own_seat, form.cleaned_data["name"])
            messages.success(request, _("%(campaign)s is deleted.") % {"campaign": viewer.campaign.name})
            return redirect("home")
    days = deleting.GRACE.days
    return render_scene(request, Scene(viewer), "corrections/delete.html", form=form, days=days)


@account_action
def restore(request: HttpRequest, account: Account) -> HttpResponse:
    form = RestoreCampaignForm(request.POST)
    campaign = deleting.restore_campaign(account, form.cleaned_data["campaign"] if form.is_valid() else 0)
    messages.success(request, _("%(campaign)s is back, just as it was.") % {"campaign": campaign.name})
    return redirect(campaign)
