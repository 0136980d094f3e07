from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from operations.reading.report import RoundReport, has_begun
from operations.state.scene import Scene
from tribes.access import ANSWERED_AGAIN
from tribes.errors import MovedMeanwhile, Refused
from tribes.models import Campaign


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
