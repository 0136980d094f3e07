from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from operations.features.secrets.reveals import reading, services
from operations.features.secrets.reveals.disclosure import disclose, fingerprint
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_form, render_scene
from tribes.errors import Refused


@campaign_form(policy.REVEAL)
def reveal(request: HttpRequest, scene: Scene) -> HttpResponse:
    # The preview is a POST too, which keeps the Watchers' list out of the host's access log.
    if request.method != "POST":
        return _choices(request, scene)
    secret = request.POST.get("secret", "")
    if "previewed" not in request.POST:
        return _preview(request, scene, secret)
    try:
        services.reveal(scene.viewer.own_seat, secret, request.POST.get("previewed", ""))
    except Refused as refusal:
        return _preview(request, scene, secret, str(refusal))
    messages.success(request, _("Revealed. Everyone can now read it on the play screen."))
    return redirect(scene.viewer.url("reveal"))


def _choices(request: HttpRequest, scene: Scene, refusal: str = "") -> HttpResponse:
    known = reading.intelligence(scene)
    return render_scene(
        request,
        scene,
        "reveals/choose.html",
        422 if refusal else 200,
        plans=reading.plans_on_offer(scene),
        operations=reading.operations_on_offer(scene, known),
        known=known,
        refusal=refusal,
    )


def _preview(request: HttpRequest, scene: Scene, secret: str, refusal: str = "") -> HttpResponse:
    try:
        told = disclose(scene, secret)
    except Refused as impossible:
        return _choices(request, scene, str(impossible))
    return render_scene(
        request,
        scene,
        "reveals/preview.html",
        422 if refusal else 200,
        finding=reading.ToldSecret(told, scene.names, scene.number),
        secret=secret,
        previewed=fingerprint(told, scene.number),
        refusal=refusal,
    )
