from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from operations.features.advisors.forecast import services
from operations.features.advisors.forecast.reading.results import latest_results
from operations.features.setting_up.houserules.reading.rulesets import draft_ruleset
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import render_scene
from tribes.access import campaign_view
from tribes.form_pages import form_page, posted, refusals_on
from tribes.viewers import Viewer

from .forms import ForecastForm


@campaign_view(policy.FORECAST)
@form_page
def forecast(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    scene = Scene(viewer)
    results = latest_results(scene)
    running = results is not None and results.is_running
    if "watching" in request.GET and not running:
        return HttpResponseClientRedirect(viewer.url("forecast"))
    drafted = draft_ruleset(viewer.campaign) is not None
    initial = ForecastForm.as_last_time(results.job, results.forecast.runs) if results else {}
    form = ForecastForm(posted(request), initial=initial | {"compare": drafted})
    if form.is_valid():
        asked = form.cleaned_data
        with refusals_on(form):
            services.start_forecast(
                viewer.own_seat, form.styles, asked["runs"], asked["rounds"], asked["seed"], asked["compare"]
            )
            return redirect(viewer.url("forecast"))
    return render_scene(request, scene, "forecast/forecast.html", form=form, results=results, drafted=drafted)


@campaign_view(policy.FORECAST)
@require_POST
def cancel(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    services.cancel_forecast(viewer.own_seat)
    return redirect(viewer.url("forecast"))
