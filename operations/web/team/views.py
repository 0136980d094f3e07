"""What the players do as a team: leading cells, voting on the mission, being away and coming back."""

from datetime import timedelta

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from insurgency.rules import PLAYERS_CELL
from operations.features.by_post.news import news_since
from operations.models.orders import WrittenOrder
from operations.play import leading, returning, voting
from operations.reading.team import Team
from operations.state import policy
from operations.state.scene import Scene
from operations.web.history.renaming import CellNameForm
from operations.web.pages import campaign_button, campaign_page, render_scene, sent
from operations.web.play.forms import LARGEST, RoundForm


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


@campaign_page(policy.READ_PLAYERS_SECRETS)
def team(request: HttpRequest, scene: Scene) -> HttpResponse:
    today = timezone.localdate()
    days = {"tomorrow": today + timedelta(days=1), "last_day": today + returning.LONGEST_ABSENCE}
    return render_scene(request, scene, "team/page.html", 200, team=Team(scene), **days)


@campaign_button(policy.SHARE_CELLS)
def share(request: HttpRequest, scene: Scene) -> None:
    (leading.do_without_leaders if "without" in request.POST else leading.share_out)(scene.viewer.own_seat)


@campaign_button(policy.LEAD_CELLS, back="team")
def give(request: HttpRequest, scene: Scene) -> None:
    form = sent(request, GiftForm)
    leading.give_cell(scene.viewer.own_seat, form["cell"], form["to"])


@campaign_button(policy.LEAD_CELLS)
def name(request: HttpRequest, scene: Scene) -> None:
    form = sent(request, FirstNameForm)
    leading.name_cell(scene.viewer.own_seat, form["cell"], form["name"])


@campaign_button(policy.VOTE)
def vote(request: HttpRequest, scene: Scene) -> None:
    form = sent(request, VoteForm)
    mission = WrittenOrder(form["type"], form["habitat"], (PLAYERS_CELL,)) if form["type"] else None
    voting.vote(scene.viewer.own_seat, form["round"], mission)


@campaign_button(policy.VOTE)
def answer(request: HttpRequest, scene: Scene) -> None:
    service = returning.put_back if "put_back" in request.POST else returning.keep_their_orders
    service(scene.viewer.own_seat, sent(request, RoundForm)["round"], request.POST.getlist("cell"))


@campaign_button(policy.BE_AWAY)
def away(request: HttpRequest, scene: Scene) -> None:
    returning.be_away(scene.viewer.own_seat, sent(request, AwayForm)["back_on"])


@campaign_button(policy.CATCH_UP)
def news(request: HttpRequest, scene: Scene) -> HttpResponse:
    since = returning.catch_up(scene.viewer.own_seat)
    after = scene.afresh()
    return render_scene(request, after, "team/news.html", news=news_since(after, since))
