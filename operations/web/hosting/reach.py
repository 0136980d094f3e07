"""Who will play: this computer, this room, or other towns."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_htmx.http import HttpResponseClientRefresh

from insurgency.host import reach
from insurgency.host.obstacles import Blocked, ReachObstacle
from insurgency.host.proof import prove
from insurgency.host.stored import Reach, stored
from tribes.errors import Refused
from tribes.links import is_local, own_path, qr_code

from .access import host_view

# Each obstacle is met at one step of setting up the tunnel. Those not listed belong to the last step.
STEPS = {
    ReachObstacle.NOT_INSTALLED: 1,
    ReachObstacle.NOT_RUNNING: 2,
    ReachObstacle.SIGNED_OUT: 2,
    ReachObstacle.NOT_ALLOWED: 3,
    ReachObstacle.NO_PORT: 3,
    ReachObstacle.REFUSED: 3,
}
PROOF_STEP = 4


class OriginField(forms.URLField):
    """Writes an address as a browser would send it, and drops any path that was copied along with it."""

    widget = forms.TextInput({"inputmode": "url", "autocapitalize": "none", "spellcheck": "false"})

    def clean(self, value: Any) -> str:
        parts = urlsplit(super().clean(value))
        try:
            usual_port = {"http": 80, "https": 443}[parts.scheme]
            name, port = (parts.hostname or "").removesuffix(".").encode("idna").decode(), parts.port
        except (KeyError, ValueError):
            raise forms.ValidationError(self.error_messages["invalid"]) from None
        if parts.username:
            # This is how a mail address looks once a scheme is put in front of it.
            raise forms.ValidationError(self.error_messages["invalid"])
        url = f"{parts.scheme}://{f'[{name}]' if ':' in name else name}"
        return url if port in (None, usual_port) else f"{url}:{port}"


class AddressForm(forms.Form):
    address = OriginField(
        label=gettext_lazy("Address"),
        max_length=260,
        assume_scheme="https",
        help_text=gettext_lazy("Such as https://game.example.org. It is used only if it leads to this game."),
    )

    def clean_address(self) -> str:
        if is_local(url := str(self.cleaned_data["address"])):
            raise forms.ValidationError(_("This address opens only on this computer."))
        return url


def way_back(request: HttpRequest) -> str:
    """Returns the path of the campaign page that sent the host here, if there is one."""
    return own_path(request.POST.get("back") or request.GET.get("back", ""))


def present_answer() -> Reach:
    if stored().reach is Reach.TOWNS or not reach.doors:
        return Reach.TOWNS
    return Reach.ROOM if stored().room or reach.doors.lan_flag else Reach.COMPUTER


def context(request: HttpRequest) -> dict[str, Any]:
    now, doors, found = stored(), reach.doors, reach.last_finding()
    asked = request.POST.get("answer") or request.GET.get("answer", "")
    room_urls = doors.room_urls if doors else []
    return {
        "fixed_url": settings.PUBLIC_URL,
        "doors": doors,
        "answers": list(Reach),
        "answer": present_answer(),
        "shown": Reach(asked) if doors and asked in list(Reach) else present_answer(),
        "back": way_back(request),
        "from_afar": not is_local(request.build_absolute_uri("/")),
        "room": now.room,
        "room_urls": room_urls,
        "room_qr_code": room_urls and qr_code(room_urls[0]),
        "address": now.address,
        "address_qr_code": now.address and qr_code(now.address),
        "tunnel": bool(now.tunnel_port),
        "found": found,
        "step": STEPS.get(found.obstacle, PROOF_STEP) if found and found.obstacle else 0,
        "form": AddressForm(),
    }


@host_view
def progress(request: HttpRequest) -> HttpResponse:
    """Draws the steps of setting up the tunnel, which the page polls so that they tick themselves off."""
    if stored().address or not stored().tunnel_port:
        return HttpResponseClientRefresh()
    part = context(request)
    if part["found"] and part["found"].obstacle == request.GET.get("shown"):
        return HttpResponse(status=204)
    return render(request, "hosting/tunnel_steps.html", {"part": part})


def choose(request: HttpRequest) -> str | forms.Form | HttpResponse:
    answer = request.POST.get("answer", "")
    if settings.PUBLIC_URL or answer not in list(Reach):
        return ""
    if answer == Reach.TOWNS:
        return _choose_towns(request)
    reach.stay_near(Reach(answer))
    if not (back := way_back(request)):
        return ""
    if answer == Reach.ROOM and reach.doors and reach.doors.room_urls:
        messages.success(request, _("The game is open to this room. If a firewall asks, allow access."))
    return redirect(back)


def _choose_towns(request: HttpRequest) -> str | forms.Form:
    if "address" not in request.POST:
        if reach.doors:
            reach.use_tunnel(reach.doors)
        return ""
    form = AddressForm(request.POST)
    if form.is_valid():
        try:
            reach.use_address(form.cleaned_data["address"])
        except Blocked as blocked:
            form.add_error("address", str(blocked.obstacle.label))
    return form if form.errors else ""


def switch_room(request: HttpRequest) -> str:
    """Opens or closes the game to this room, while it also has an address for other towns."""
    if stored().reach is Reach.TOWNS:
        reach.set_room(request.POST.get("room") == "open")
    return ""


def test(request: HttpRequest) -> str:
    if found := reach.check():
        # A failure needs no message, since the card says what is wrong.
        return "" if found.obstacle else _("The address leads to this game.")
    if reach.doors:
        reach.doors.refresh()
    room_urls = reach.doors.room_urls if reach.doors else []
    if not settings.PUBLIC_URL and not room_urls:
        return _("Only this computer can reach the game.")
    try:
        prove(settings.PUBLIC_URL or room_urls[0])
    except Blocked as blocked:
        raise Refused(blocked.obstacle, blocked.obstacle.label) from blocked
    if settings.PUBLIC_URL:
        return _("The address leads to this game.")
    return _("The address works from this computer. Scan the code to see whether a phone gets through too.")
