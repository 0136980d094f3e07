from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from operations.features.advisors.forecast import services
from operations.features.advisors.forecast.reading.results import latest_results
from operations.features.setting_up.houserules.reading.rulesets import draft_ruleset
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_button, campaign_form, render_scene
from tribes.form_pages import posted, refusals_on

from .forms import ForecastForm


@campaign_form(policy.FORECAST)
def forecast(request: HttpRequest, scene: Scene) -> HttpResponse:
    results = latest_results(scene)
    running = results is not None and results.is_running
    if "watching" in request.GET and not running:
        return HttpResponseClientRedirect(scene.viewer.url("forecast"))
    drafted = draft_ruleset(scene.campaign) is not None
    initial = ForecastForm.as_last_time(results.job, results.forecast.runs) if results else {}
    form = ForecastForm(posted(request), initial=initial | {"compare": drafted})
    if form.is_valid():
        asked = [form.cleaned_data[name] for name in ("runs", "rounds", "seed", "compare")]
        with refusals_on(form):
            services.start_forecast(scene.viewer.own_seat, form.styles, *asked)
            return redirect(scene.viewer.url("forecast"))
    return render_scene(request, scene, "forecast/forecast.html", form=form, results=results, drafted=drafted)


@campaign_button(policy.FORECAST)
def cancel(request: HttpRequest, scene: Scene) -> HttpResponse:
    services.cancel_forecast(scene.viewer.own_seat)
    return redirect(scene.viewer.url("forecast"))
