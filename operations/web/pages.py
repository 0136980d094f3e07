"""What every view of a campaign shares: who is let in, its scene, and the usual answers."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from operations.reading.report import RoundReport, has_begun
from operations.state.scene import Scene
from tribes.access import ANSWERED_AGAIN, campaign_view, refuse
from tribes.errors import MovedMeanwhile, Refused
from tribes.form_pages import form_page
from tribes.models import Campaign
from tribes.viewers import Rule, Viewer

View = Callable[..., HttpResponse]
SceneView = Callable[Concatenate[HttpRequest, Scene, ...], HttpResponse | None]
# A button that is on several of these pages names the present one in its field `back`.
_WAYS_BACK = ("board", "table", "team", "key-events")


def campaign_page(rule: Rule) -> Callable[[SceneView], View]:
    """Mark a view that only shows something. It gets the scene of a viewer whom `rule` lets in."""
    return _with_scene(require_safe, rule, "board")


def campaign_form(rule: Rule, back: str = "board") -> Callable[[SceneView], View]:
    """Mark a view that shows a form and takes it. An uncaught refusal leads to the route `back`."""
    return _with_scene(form_page, rule, back)


def campaign_button(rule: Rule, back: str = "board") -> Callable[[SceneView], View]:
    """Mark a view that only takes a POST. It leads to `back` if it is refused or returns nothing."""
    return _with_scene(require_POST, rule, back)


def _with_scene(check_method: Callable[[View], View], rule: Rule, back: str) -> Callable[[SceneView], View]:
    def decorate(view: SceneView) -> View:
        @wraps(view)
        def answer(request: HttpRequest, viewer: Viewer, **arguments: Any) -> HttpResponse:
            came_from = request.POST["back"] if request.POST.get("back") in _WAYS_BACK else back
            try:
                return view(request, Scene(viewer), **arguments) or redirect(viewer.url(came_from))
            except Refused as refusal:
                return refuse(request, refusal, viewer.url(came_from))

        return campaign_view(rule)(check_method(answer))

    return decorate


def render_scene(
    request: HttpRequest, scene: Scene, template: str, status: int | None = None, **context: Any
) -> HttpResponse:
    """Unless `status` is given, it is 422 for a page whose `form` has errors."""
    status = status or (422 if getattr(context.get("form"), "errors", None) else 200)
    # A refused write ends the request's snapshot, so the view may have read on both sides of a change.
    if status == 422 and ANSWERED_AGAIN not in request.META and not scene.is_current():
        raise MovedMeanwhile
    return render(request, template, {"viewer": scene.viewer, "scene": scene, **context}, status=status)


def campaign_file(
    campaign: Campaign, name: str, content_type: str, content: bytes | str, to_save: bool = True
) -> HttpResponse:
    """Answer with a file whose name is the campaign's, followed by `name`."""
    disposition = content_disposition_header(to_save, f"{slugify(campaign.name) or 'campaign'}-{name}")
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


def report_or_404(scene: Scene, number: int) -> RoundReport:
    if not has_begun(scene, number):
        raise Http404
    return RoundReport(scene, number)


def incomplete() -> Refused:
    return Refused("incomplete", _("That form arrived incomplete. Please try again."))


def sent(request: HttpRequest, kind: type[forms.Form]) -> dict[str, Any]:
    """Return the cleaned data of a form of hidden fields and buttons, or refuse it as incomplete."""
    form = kind(request.POST)
    if not form.is_valid():
        raise incomplete()
    return form.cleaned_data
