"""The table page: who sits here, and the ways in and out."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from operations.features.by_post.notices.reading import has_open_seats
from operations.play import invitations
from operations.play import seats as services
from operations.reading.seats import former_seats, seat_numbered
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button, campaign_form, campaign_page, render_scene
from tribes.form_pages import posted, refusals_on
from tribes.links import site_root
from tribes.models import Role, Seat

from .forms import InviteForm
from .keys import shown_keys
from .links import links


def _table_page(request: HttpRequest, scene: Scene, form: InviteForm) -> HttpResponse:
    root, own = site_root(request), scene.viewer.own_seat
    context = shown_keys(request, own) | {
        "seated": sorted(scene.seats, key=lambda seat: Role.values.index(seat.role)),
        "gone": former_seats(scene.campaign),
        "why_bound": policy.LEAVE.refusal(scene, scene.viewer),
        "form": form,
        "invites": "invite" in scene.actions,
    }
    if not scene.campaign.sandbox:
        context |= {
            "helpable": [seat for seat in scene.seats if policy.may_help(own, seat, scene.seats)],
            "help_links": links(scene.campaign, root, own),
        }
    if context["invites"]:
        context |= {
            "links": links(scene.campaign, root),
            "max_links": invitations.MAX_LINKS,
            "max_seats": invitations.MAX_SEATS,
        }
    return render_scene(request, scene, "seats/table.html", None, **context)


def _seat_or_404(scene: Scene, number: int) -> Seat:
    if (seat := seat_numbered(scene.campaign, number)) is None:
        raise Http404
    return seat


@campaign_page(policy.READ_TABLE)
def table(request: HttpRequest, scene: Scene) -> HttpResponse:
    return _table_page(request, scene, InviteForm())


@campaign_form(policy.INVITE)
def invite(request: HttpRequest, scene: Scene) -> HttpResponse:
    """This view answers a GET too, since a live page that shows a refused form fetches this address again."""
    form = InviteForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            invitations.invite(scene.viewer.own_seat, form.cleaned_data["role"], form.lifetime)
            return redirect(
                scene.viewer.url("board") if "first" in request.POST else scene.viewer.url("table") + "#links"
            )
    return _table_page(request, scene, form)


@campaign_button(policy.INVITE, back="table")
def invite_to_seat(request: HttpRequest, scene: Scene, number: int) -> HttpResponse:
    invitations.invite_to_seat(scene.viewer.own_seat, _seat_or_404(scene, number).number)
    return redirect(scene.viewer.url("table") + "#links")


@campaign_button(policy.HELP_BACK_IN, back="table")
def help_back_in(request: HttpRequest, scene: Scene, number: int) -> None:
    _seat_or_404(scene, number)
    if "withdraw" in request.POST:
        invitations.withdraw_help(scene.viewer.own_seat, number)
    else:
        invitations.help_back_in(scene.viewer.own_seat, number)


@campaign_button(policy.INVITE)
def revoke(request: HttpRequest, scene: Scene) -> HttpResponse:
    # PostgreSQL rejects a NUL in any text, and no token has one.
    invitations.revoke(scene.viewer.own_seat, request.POST.get("token", "").replace("\0", ""))
    messages.success(request, _("That link no longer works. Whoever has joined by it keeps their seat."))
    return redirect(scene.viewer.url("table"))


@campaign_form(policy.LEAVE, back="table")
def leave(request: HttpRequest, scene: Scene) -> HttpResponse:
    if request.method != "POST":
        why_bound = policy.LEAVE.refusal(scene, scene.viewer)
        return render_scene(request, scene, "seats/leave.html", why_bound=why_bound)
    services.leave(scene.viewer.own_seat)
    messages.success(request, _("You have left %(campaign)s.") % {"campaign": scene.campaign.name})
    return redirect("home")


@campaign_form(policy.REMOVE_SEAT, back="table")
def remove(request: HttpRequest, scene: Scene, number: int) -> HttpResponse:
    seat = _seat_or_404(scene, number)
    if seat.left_at:
        return redirect(scene.viewer.url("table"))
    if request.method != "POST":
        has_links = invitations.live_invitations(scene.campaign).exists() or has_open_seats(scene.campaign)
        return render_scene(request, scene, "seats/remove.html", seat=seat, has_links=has_links)
    services.remove(scene.viewer.own_seat, number, revoke_links="revoke_links" in request.POST)
    messages.success(request, _("%(name)s no longer sits at this table.") % {"name": seat.name})
    return redirect(scene.viewer.url("table"))
