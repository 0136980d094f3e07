from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from operations.play.real_dice import choose_real_dice
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_form, campaign_page, render_scene
from tribes.form_pages import posted, refusals_on
from tribes.models import RealDice

from .forms import RealDiceForm


@campaign_form(policy.CHOOSE_DICE)
def at_the_table(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = RealDiceForm(posted(request), initial={"real_dice": scene.campaign.real_dice})
    if form.is_valid():
        with refusals_on(form, "real_dice"):
            choose_real_dice(scene.viewer.own_seat, RealDice(form.cleaned_data["real_dice"]))
            messages.success(request, _("Saved. It holds from the next roll on."))
            return redirect(scene.viewer.url("at-the-table"))
    return render_scene(request, scene, "tabletop/options.html", form=form)


@campaign_page(policy.READ_OWN_SECRETS)
def as_spectator(request: HttpRequest, scene: Scene) -> HttpResponse:
    return redirect(scene.viewer.spectating.url("board"))
