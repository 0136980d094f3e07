"""What makes the site an app: its manifest, its start address and its service worker."""

import re

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from tribes.access import account_of
from tribes.accounts import tickets
from tribes.accounts.guest_views import to_their_table
from tribes.accounts.services import sign_in
from tribes.form_pages import form_page, render_form

from .forms import LinkForm

# An iPad calls itself a Macintosh. Elsewhere an app shares the browser's cookies, and needs no ticket.
_APPLE = re.compile(r"iPhone|iPad|Macintosh")
INK, PAPER = "#26211a", "#faf5e7"


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    start_url = reverse("app")
    if request.user.is_authenticated and _APPLE.search(request.headers.get("User-Agent", "")):
        start_url += "?" + urlencode({"ticket": tickets.ticket_for(account_of(request))})
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": use,
        }
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    app = {"id": "/", "name": "Insurgency", "start_url": start_url, "scope": "/", "display": "standalone"}
    look = {"theme_color": INK, "background_color": PAPER, "icons": icons}
    return JsonResponse(app | look, content_type="application/manifest+json")


@sensitive_post_parameters()
@form_page
def start(request: HttpRequest) -> HttpResponse:
    """The installed app opens here. It has no address bar, so a link to a seat can be pasted."""
    holder = tickets.holder_of(request.GET.get("ticket", ""))
    if request.user.is_authenticated:
        if holder == request.user:
            tickets.end_tickets(holder)
        return to_their_table(account_of(request))
    if holder and request.method == "POST":
        sign_in(request, holder)
        return to_their_table(holder)
    if holder:
        return render(request, "accounts/personal_link.html", {"guest": holder})
    form = LinkForm(request.POST if "link" in request.POST else None)
    if form.is_valid():
        return redirect(form.cleaned_data["link"])
    return render_form(request, "app/start.html", form)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """The worker is served from the root, as it covers only addresses below its own.

    Its text changes with each release, which makes browsers renew it.
    """
    return HttpResponse(f'importScripts("{static("js/app/worker.js")}");\n', "text/javascript")


@require_safe
def asleep(request: HttpRequest) -> HttpResponse:
    """The service worker keeps this page for everyone who uses the browser, so it names no account."""
    return HttpResponse(render_to_string("app/asleep.html"))
