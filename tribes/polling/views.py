"""The poll that keeps pages live. It says only whether the page is out of date; the page says the rest."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from ..access import anyone, campaign_view
from ..viewers import Viewer


@campaign_view(anyone)
@require_safe
def pulse(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.GET.get("seen") == str(viewer.revision):
        return HttpResponse(status=204)
    return HttpResponse(changed_pulse(viewer.url("pulse"), viewer.revision))


def changed_pulse(path: str, revision: int) -> str:
    return render_to_string("parts/pulse.html", {"path": path, "revision": revision, "changed": True})
