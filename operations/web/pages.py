"""What the views of a campaign share."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from operations.reading.report import RoundReport, has_begun
from operations.state.scene import Scene


def render_scene(
    request: HttpRequest, scene: Scene, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    return render(request, template, {"viewer": scene.viewer, "scene": scene, **context}, status=status)


def report_or_404(scene: Scene, number: int) -> RoundReport:
    if not has_begun(scene, number):
        raise Http404
    return RoundReport(scene, number)
