from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from operations.features.safekeeping import deleting
from operations.play import handover as seats
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_form, render_scene
from tribes.access import account_action
from tribes.form_pages import posted, refusals_on
from tribes.models import Account

from .forms import DeleteCampaignForm, HandOverForm, RestoreCampaignForm


@campaign_form(policy.HAND_OVER)
def hand_over(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = HandOverForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            heir = seats.hand_over_gm_seat(scene.viewer.own_seat, form.cleaned_data["seat"])
            messages.success(request, _("%(name)s is the GM now.") % {"name": heir.name})
            return redirect(scene.viewer.url("board"))
    candidates = seats.candidates(scene.campaign, scene.phase)
    return render_scene(
        request,
        scene,
        "corrections/hand_over.html",
        form=form,
        candidates=candidates,
        possible=any(not candidate.bar for candidate in candidates),
    )


@campaign_form(policy.DELETE_CAMPAIGN)
def delete(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = DeleteCampaignForm(posted(request))
    if form.is_valid():
        with refusals_on(form, "name"):
            deleting.delete_campaign(scene.viewer.own_seat, form.cleaned_data["name"])
            messages.success(request, _("%(campaign)s is deleted.") % {"campaign": scene.campaign.name})
            return redirect("home")
    days = deleting.GRACE.days
    return render_scene(request, scene, "corrections/delete.html", form=form, days=days)


@account_action
def restore(request: HttpRequest, account: Account) -> HttpResponse:
    form = RestoreCampaignForm(request.POST)
    campaign = deleting.restore_campaign(account, form.cleaned_data["campaign"] if form.is_valid() else 0)
    messages.success(request, _("%(campaign)s is back, just as it was.") % {"campaign": campaign.name})
    return redirect(campaign)
