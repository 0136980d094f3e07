"""What teaches the game inside the game: the welcome cards, the tips and the explanations."""

from collections.abc import Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from insurgency.manual.pages import section
from operations.reading.endings import public_gauges
from operations.reading.losses import losses_in
from operations.reading.term_figures import figures_for
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button, campaign_page, render_scene, report_or_404
from tribes.access import account_of
from tribes.valley.layers import legend
from tribes.viewers import anyone

# Each term of the glossary, by its English heading, with the terms that a reader may want next.
TERMS = {
    "resistance": ("cell", "ending"),
    "watchers": ("capacity", "squads"),
    "capacity": ("watchers", "ending"),
    "ending": ("capacity", "mood", "cell", "population"),
    "tribe": ("insurgency", "population"),
    "population": ("cell", "tribe"),
    "insurgency": ("mood", "unrest"),
    "mood": ("insurgency", "success-dice"),
    "unrest": ("insurgency", "checkpoint"),
    "checkpoint": ("unrest",),
    "cell": ("operation", "mission", "leader"),
    "leader": ("cell", "mission"),
    "mission": ("operation", "success-dice", "leader"),
    "operation": ("success-dice", "danger-dice", "bonus"),
    "success-dice": ("mood", "bonus", "operation"),
    "danger-dice": ("distance", "operation"),
    "distance": ("danger-dice",),
    "bonus": ("success-dice",),
    "plan": ("operation", "round"),
    "round": ("unrest", "plan", "report"),
    "report": ("round",),
    "squads": ("capacity", "watchers"),
    "advisor": ("plan",),
    "key-event": (),
}


@campaign_page(anyone)
def explain(request: HttpRequest, scene: Scene, term: str) -> HttpResponse:
    """Explain a term, the map, or a round's losses. Nothing in it is secret, so it suits a shared screen."""
    public = scene.public
    if term == "map":
        return _explanation(request, scene, "legend", TERMS, legend=legend(public.rules, public.position))
    if term == "losses":
        asked = request.GET.get("round", "")
        losses = losses_in(report_or_404(public, int(asked))) if asked.isdecimal() and len(asked) < 9 else []
        danger = section("glossary", "danger-dice")
        return _explanation(request, scene, "losses", TERMS["danger-dice"], losses=losses, entry=danger)
    if term not in TERMS:
        raise Http404
    return _explanation(
        request,
        scene,
        "term",
        TERMS[term],
        term=term,
        entry=section("glossary", term),
        figures=figures_for(term, public.rules),
        gauges=public_gauges(public) if term == "ending" else None,
    )


def _explanation(
    request: HttpRequest, scene: Scene, kind: str, terms: Iterable[str], **context: Any
) -> HttpResponse:
    """The play screen's script gets the explanation alone. A browser that follows a link gets a page."""
    template = "guidance/explanation.html" if "X-Part" in request.headers else "guidance/page.html"
    further = [(term, section("glossary", term).title) for term in terms]
    return render_scene(request, scene, template, part=f"guidance/{kind}.html", further=further, **context)


@campaign_page(anyone)
def welcome(request: HttpRequest, scene: Scene) -> HttpResponse:
    return render_scene(request, scene, "guidance/welcome_page.html")


@campaign_button(policy.READ_TABLE)
def welcomed(request: HttpRequest, scene: Scene) -> HttpResponse:
    account = account_of(request)
    account.was_welcomed = True
    account.save(update_fields=["was_welcomed"])
    if "X-Part" in request.headers:
        return HttpResponse(status=204)
    if "lesson" in request.POST:
        return redirect(f"{reverse('lesson')}?campaign={scene.campaign.pk}")
    return redirect(scene.viewer.url("board"))


@campaign_button(policy.READ_TABLE)
def tips(request: HttpRequest, scene: Scene) -> None:
    account = account_of(request)
    account.wants_tips = "wanted" in request.POST
    account.save(update_fields=["wants_tips"])
