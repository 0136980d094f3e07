"""The long poll that keeps pages live. It says only that the page is out of date; the page says the rest."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import urlencode

from insurgency.host.holding import expect, hold
from operations.reading.watches import watch_of
from operations.state.scene import Scene
from operations.web.pages import campaign_page
from tribes.viewers import anyone


@campaign_page(anyone)
def pulse(request: HttpRequest, scene: Scene) -> HttpResponse:
    listens = "heard" in request.GET
    heard = {"heard": scene.heard} if listens else {}
    present = {name: str(count) for name, count in {"seen": scene.viewer.revision, **heard}.items()}
    if all(request.GET.get(name) == count for name, count in present.items()):
        hold(request, watch_of(scene.viewer, listens))
        return HttpResponse(status=204)
    expect(request, urlencode(present), watch_of(scene.viewer, listens))
    return JsonResponse({"revision": scene.viewer.revision, **heard})
