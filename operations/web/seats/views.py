"""The table page: who sits here, and the ways in and out."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from operations.features.by_post.notices.reading import has_open_seats
from operations.play import invitations
from operations.play import seats as services
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import render_scene
from tribes.access import campaign_view
from tribes.form_pages import form_page, posted, refusals_on
from tribes.links import site_root
from tribes.models import Role
from tribes.viewers import Viewer

from .admitting import back_to_the_door
from .forms import InviteForm
from .keys import shown_keys
from .links import links


def _table_page(request: HttpRequest, viewer: Viewer, form: InviteForm) -> HttpResponse:
    seats = list(viewer.campaign.seats.all())
    scene = Scene(viewer)
    present = [seat for seat in seats if not seat.left_at]
    context = shown_keys(request, viewer) | {
        "seated": sorted(present, key=lambda seat: Role.values.index(seat.role)),
        "gone": [seat for seat in seats if seat.left_at],
        "why_bound": policy.LEAVE.refusal(scene, viewer),
        "form": form,
        "invites": "invite" in scene.actions,
    }
    root, own = site_root(request), viewer.own_seat
    if not viewer.campaign.sandbox:
        context |= {
            "helpable": [seat for seat in present if policy.may_help(own, seat, present)],
            "help_links": links(viewer.campaign, root, own),
        }
    if context["invites"]:
        context |= {
            "links": links(viewer.campaign, root),
            "max_links": invitations.MAX_LINKS,
            "max_seats": invitations.MAX_SEATS,
        }
    return render_scene(request, scene, "seats/table.html", None, **context)


@campaign_view(policy.READ_TABLE)
@require_safe
def table(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return _table_page(request, viewer, InviteForm())


@campaign_view(policy.INVITE)
@form_page
def invite(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """This view answers a GET too, since a live page that shows a refused form fetches this address again."""
    form = InviteForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            invitations.invite(viewer.own_seat, form.cleaned_data["role"], form.lifetime)
            return redirect(
                viewer.url("board") if "first" in request.POST else viewer.url("table") + "#links"
            )
    return _table_page(request, viewer, form)


@campaign_view(policy.INVITE, back="table")
@require_POST
def invite_to_seat(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    invitations.invite_to_seat(
        viewer.own_seat, get_object_or_404(viewer.campaign.seats, number=number).number
    )
    return redirect(viewer.url("table") + "#links")


@campaign_view(policy.HELP_BACK_IN, back="table")
@require_POST
def help_back_in(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    number = get_object_or_404(viewer.campaign.seats, number=number).number
    if "withdraw" in request.POST:
        invitations.withdraw_help(viewer.own_seat, number)
    else:
        invitations.help_back_in(viewer.own_seat, number)
    return back_to_the_door(request, viewer)


@campaign_view(policy.INVITE)
@require_POST
def revoke(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # PostgreSQL rejects a NUL in any text, and no token has one.
    invitations.revoke(viewer.own_seat, request.POST.get("token", "").replace("\0", ""))
    messages.success(request, _("That link no longer works. Whoever has joined by it keeps their seat."))
    return redirect(viewer.url("table"))


@campaign_view(policy.LEAVE, back="table")
@form_page
def leave(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.method != "POST":
        why_bound = policy.LEAVE.refusal(Scene(viewer), viewer)
        return render(request, "seats/leave.html", {"viewer": viewer, "why_bound": why_bound})
    services.leave(viewer.own_seat)
    messages.success(request, _("You have left %(campaign)s.") % {"campaign": viewer.campaign.name})
    return redirect("home")


@campaign_view(policy.REMOVE_SEAT, back="table")
@form_page
def remove(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    seat = get_object_or_404(viewer.campaign.seats, number=number)
    if seat.left_at:
        return redirect(viewer.url("table"))
    if request.method != "POST":
        has_links = invitations.live_invitations(viewer.campaign).exists() or has_open_seats(viewer.campaign)
        return render(request, "seats/remove.html", {"viewer": viewer, "seat": seat, "has_links": has_links})
    services.remove(viewer.own_seat, number, revoke_links="revoke_links" in request.POST)
    messages.success(request, _("%(name)s no longer sits at this table.") % {"name": seat.name})
    return redirect(viewer.url("table"))
