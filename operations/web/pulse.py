"""The long poll that keeps pages live. It says only that the page is out of date; the page says the rest."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from insurgency.host.holding import expect, hold
from operations.reading.watches import watch_of
from operations.state.scene import Scene
from tribes.access import campaign_view
from tribes.viewers import Viewer, anyone


@campaign_view(anyone)
@require_safe
def pulse(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    listens = "heard" in request.GET
    heard = {"heard": Scene(viewer).heard} if listens else {}
    present = {name: str(count) for name, count in {"seen": viewer.revision, **heard}.items()}
    if all(request.GET.get(name) == count for name, count in present.items()):
        hold(request, watch_of(viewer, listens))
        return HttpResponse(status=204)
    expect(request, urlencode(present), watch_of(viewer, listens))
    return JsonResponse({"revision": viewer.revision, **heard})
