"""The long poll that keeps pages live. It says only that the page is out of date; the page says the rest."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from insurgency.host.holding import hold

from ..access import campaign_view
from ..viewers import Viewer, anyone
from .watches import watch_of


@campaign_view(anyone)
@require_safe
def pulse(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    listens = "heard" in request.GET
    heard = {"heard": viewer.heard} if listens else {}
    if request.GET.get("seen") != str(viewer.revision) or (
        listens and request.GET["heard"] != str(viewer.heard)
    ):
        return JsonResponse({"revision": viewer.revision, **heard})
    hold(request, watch_of(viewer, listens))
    return HttpResponse(status=204)
