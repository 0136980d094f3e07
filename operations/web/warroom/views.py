from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from operations.features.warroom import advice, services
from operations.features.warroom.grid import Grid
from operations.play.planning import save_order
from operations.state.scene import Scene
from operations.web.pages import render_scene
from operations.web.planning.views import incomplete
from tribes.access import campaign_view, refuse
from tribes.errors import Refused
from tribes.viewers import Viewer, players, sides

from .forms import PickForm, PinForm, ResistanceWishForm, WatcherWishForm, WishForm


@campaign_view(sides)
@require_POST
def pin(request: HttpRequest, viewer: Viewer, number: int) -> HttpResponse:
    form = PinForm(request.POST)
    if not form.is_valid():
        return incomplete(request, viewer)
    try:
        services.pin_order(viewer.own_seat, form.cleaned_data["round"], number, form.cleaned_data["pinned"])
    except Refused as refusal:
        return refuse(request, refusal, viewer.url("plan"))
    return redirect(f"{viewer.url('plan')}#order-{number}")


@campaign_view(players)
@require_http_methods(["GET", "POST"])
def grid(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    if request.method == "POST":
        return _pick(request, scene)
    if not scene.planning_is_open:
        return redirect(viewer.url("plan"))
    wanted = request.GET.get("cell")
    shown = Grid(scene, wanted)
    return render_scene(
        request, scene, "warroom/grid.html", grid=shown, gone=wanted not in (None, shown.cell)
    )


def _pick(request: HttpRequest, scene: Scene) -> HttpResponse:
    viewer, form = scene.viewer, PickForm(request.POST)
    if not form.is_valid():
        return incomplete(request, viewer)
    sent = form.cleaned_data
    shown = Grid(scene, sent["cell"])
    order, draft = shown.order(*sent["pick"].split("/")), shown.draft
    again = f"{viewer.url('odds-grid')}?{urlencode({'cell': sent['cell']})}"
    if shown.cell != sent["cell"]:
        return redirect(again)
    # Unless a double click has brought the same order twice.
    if not (draft and draft.order == order and sent["round"] == scene.number):
        try:
            if sent["round"] == scene.number and sent["version"] != (draft.version if draft else 0):
                raise Refused(
                    "overtaken",
                    _("This cell's order has just been changed. Look it over, then choose again."),
                )
            note, number = (draft.note, draft.number) if draft else ("", None)
            draft = save_order(viewer.own_seat, sent["round"], order, note, number, sent["version"])
        except Refused as refusal:
            return refuse(request, refusal, again)
    return redirect(f"{viewer.url('plan')}#order-{draft.number}")


@campaign_view(sides)
@require_http_methods(["GET", "POST"])
def suggest(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Wishes are posted, since with the board they give away the plan, and addresses end up in logs."""
    scene = Scene(viewer)
    sent = (request.POST if request.method == "POST" else request.GET).dict()
    # An open page's live refresh needs only the status bar, which the plan has too.
    if not scene.planning_is_open or (viewer.is_gm and scene.is_locked) or "X-Live" in request.headers:
        if "take" in sent:
            messages.error(request, _("The plan can no longer be changed, so the suggestion was not used."))
        return redirect(viewer.url("plan"))
    form = WatcherWishForm(sent) if viewer.is_gm else ResistanceWishForm(sent)
    if not form.is_valid():
        return _page(request, scene, form, None, 422)
    advise = advice.suggest_for_watchers if viewer.is_gm else advice.suggest
    suggestion = advise(scene, **form.cleaned_data)
    if request.method == "GET" or "take" not in sent:
        return _page(request, scene, form, suggestion)
    # After a double click the plan is the suggestion already.
    try:
        if not suggestion.planned and sent["take"] != f"{scene.number}-{suggestion.fingerprint}":
            raise Refused("stale", _("Something has just changed. Look the suggestion over again."))
        services.take_suggestion(viewer, scene, suggestion)
    except Refused as refusal:
        return _page(request, scene, form, suggestion, 422, str(refusal))
    messages.success(request, _("The suggestion is in your draft. Change what you like, then mark ready."))
    return redirect(viewer.url("plan"))


def _page(
    request: HttpRequest,
    scene: Scene,
    form: WishForm,
    suggestion: advice.Suggestion | None,
    status: int = 200,
    refusal: str = "",
) -> HttpResponse:
    return render_scene(
        request, scene, "warroom/suggest.html", status, form=form, suggestion=suggestion, refusal=refusal
    )
