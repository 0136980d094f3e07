from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from insurgency.moments import moment_words
from operations.features.by_post.deadlines import services
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button, campaign_form, render_scene, sent
from operations.web.play.forms import RoundForm
from tribes.form_pages import refusals_on
from tribes.viewers import Viewer

from .forms import DeadlineForm, PaceForm


def _page(
    request: HttpRequest, scene: Scene, form: DeadlineForm | None = None, pace: PaceForm | None = None
) -> HttpResponse:
    """A form is passed only if it was refused, and is then shown with its errors."""
    initial: dict[str, object] = {"round": scene.number, "zone": timezone.get_current_timezone_name()}
    if scene.deadline:
        local = timezone.localtime(scene.deadline)
        initial |= {"date": local.date(), "time": local.time()}
    return render_scene(
        request,
        scene,
        "deadlines/deadline.html",
        422 if form or pace else 200,
        planning="set-deadline" in scene.actions,
        form=form or DeadlineForm(initial=initial),
        pace_form=pace or _pace_form(scene.viewer),
    )


def _pace_form(viewer: Viewer, data: QueryDict | None = None) -> PaceForm:
    pace = services.pace_of(viewer.campaign)
    zone = pace.deadline_zone if pace.deadline_days else timezone.get_current_timezone_name()
    form = PaceForm(
        data, initial=asdict(pace) | {"deadline_days": list(pace.deadline_days), "deadline_zone": zone}
    )
    if not policy.AUTOMATE_RECORDS(viewer):
        form.fields["keeps_records_itself"].disabled = True
    return form


@campaign_form(policy.SET_DEADLINE)
def deadline(request: HttpRequest, scene: Scene) -> HttpResponse:
    if request.method != "POST":
        return _page(request, scene)
    form = DeadlineForm(request.POST)
    if form.is_valid():
        moment = form.cleaned_data["deadline"]
        with refusals_on(form):
            services.set_deadline(scene.viewer.own_seat, form.cleaned_data["round"], moment)
            messages.success(request, _("The deadline is set: %(when)s.") % {"when": moment_words(moment)})
            return redirect(scene.viewer.url("deadline"))
    return _page(request, scene, form=form)


@campaign_button(policy.SET_DEADLINE)
def lift_deadline(request: HttpRequest, scene: Scene) -> HttpResponse:
    services.set_deadline(scene.viewer.own_seat, sent(request, RoundForm)["round"], None)
    messages.success(request, _("The deadline is lifted."))
    return redirect(scene.viewer.url("deadline"))


@campaign_button(policy.SET_PACE)
def set_pace(request: HttpRequest, scene: Scene) -> HttpResponse:
    form = _pace_form(scene.viewer, request.POST)
    if not form.is_valid():
        return _page(request, scene, pace=form)
    services.set_pace(scene.viewer.own_seat, form.pace)
    messages.success(request, _("The pace is saved."))
    return redirect(scene.viewer.url("deadline"))


@campaign_button(policy.START_CLOCK)
def start_the_clock(request: HttpRequest, scene: Scene) -> None:
    services.start_the_clock(scene.viewer.own_seat)


@campaign_button(policy.PAUSE)
def pause(request: HttpRequest, scene: Scene) -> None:
    services.pause(scene.viewer.own_seat)
