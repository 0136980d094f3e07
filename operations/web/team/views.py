"""What the players do as a team: leading cells, voting on the mission, being away and coming back."""

from datetime import timedelta

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from insurgency.rules import PLAYERS_CELL
from operations.features.by_post.news import news_since
from operations.models.orders import WrittenOrder
from operations.play import leading, returning, voting
from operations.reading.team import Team
from operations.state import policy
from operations.state.scene import Scene
from operations.web.history.renaming import CellNameForm
from operations.web.pages import render_scene, sent
from operations.web.play.forms import LARGEST, RoundForm
from tribes.access import campaign_view, refuse
from tribes.errors import Refused
from tribes.viewers import Viewer


class VoteForm(RoundForm):
    """A form with no operation withdraws the vote."""

    type = forms.SlugField(max_length=60, required=False)
    habitat = forms.SlugField(max_length=60, required=False)


class GiftForm(forms.Form):
    cell = forms.SlugField()
    to = forms.IntegerField(min_value=1, max_value=LARGEST)


class AwayForm(forms.Form):
    back_on = forms.DateField(required=False)


class FirstNameForm(forms.Form):
    cell = forms.SlugField()
    name = CellNameForm.base_fields["name"]


def _back(request: HttpRequest, viewer: Viewer) -> str:
    return viewer.url("team" if "to_team" in request.POST else "board")


@campaign_view(policy.READ_PLAYERS_SECRETS)
@require_safe
def team(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene, today = Scene(viewer), timezone.localdate()
    days = {"tomorrow": today + timedelta(days=1), "last_day": today + returning.LONGEST_ABSENCE}
    return render_scene(request, scene, "team/page.html", 200, team=Team(scene), **days)


@campaign_view(policy.SHARE_CELLS)
@require_POST
def share(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    (leading.do_without_leaders if "without" in request.POST else leading.share_out)(viewer.own_seat)
    return redirect(_back(request, viewer))


@campaign_view(policy.LEAD_CELLS, back="team")
@require_POST
def give(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = sent(request, GiftForm)
    leading.give_cell(viewer.own_seat, form["cell"], form["to"])
    return redirect(viewer.url("team"))


@campaign_view(policy.LEAD_CELLS)
@require_POST
def name(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = sent(request, FirstNameForm)
    leading.name_cell(viewer.own_seat, form["cell"], form["name"])
    return redirect(viewer.url("board"))


@campaign_view(policy.VOTE)
@require_POST
def vote(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    form = sent(request, VoteForm)
    mission = WrittenOrder(form["type"], form["habitat"], (PLAYERS_CELL,)) if form["type"] else None
    voting.vote(viewer.own_seat, form["round"], mission)
    return redirect(viewer.url("board"))


@campaign_view(policy.VOTE)
@require_POST
def answer(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    service = returning.put_back if "put_back" in request.POST else returning.keep_their_orders
    service(viewer.own_seat, sent(request, RoundForm)["round"], request.POST.getlist("cell"))
    return redirect(viewer.url("board"))


@campaign_view(policy.BE_AWAY)
@require_POST
def away(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    try:
        returning.be_away(viewer.own_seat, sent(request, AwayForm)["back_on"])
    except Refused as refusal:
        return refuse(request, refusal, _back(request, viewer))
    return redirect(_back(request, viewer))


@campaign_view(policy.CATCH_UP)
@require_POST
def news(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    since = returning.catch_up(viewer.own_seat)
    scene = Scene(viewer).afresh()
    return render_scene(request, scene, "team/news.html", news=news_since(scene, since))
