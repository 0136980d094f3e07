from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from insurgency.rules import DEFAULT_RULESET, Ruleset
from operations.features.setting_up.houserules.files import read_ruleset, write_ruleset
from operations.features.setting_up.houserules.reading.rulesets import adopted_ruleset
from operations.features.setting_up.houserules.scenarios import still_private
from operations.play.campaigns import start_campaign
from operations.state import policy
from operations.state.scene import Scene
from operations.web.campaigns.forms import StrengthForm
from operations.web.pages import campaign_file, campaign_form, campaign_page
from tribes.access import account_of
from tribes.form_pages import form_page, refusals_on, render_form

from .editing import Editor
from .forms import RulesetFileForm


class FileStartForm(RulesetFileForm, StrengthForm):
    field_order = ["name", "file"]


def _read(form: RulesetFileForm) -> Ruleset | None:
    with refusals_on(form, "file"):
        return read_ruleset(form.cleaned_data["file"]) if form.is_valid() else None
    return None


@campaign_form(policy.EDIT_RULES)
def file(request: HttpRequest, scene: Scene) -> HttpResponse:
    editor = Editor(request, scene, "rules-file")
    uploading = editor.data is not None and "reset" not in editor.data
    form = RulesetFileForm(request.POST, request.FILES) if uploading else RulesetFileForm()
    loaded = DEFAULT_RULESET if "reset" in request.POST else _read(form)
    if loaded and editor.save(lambda old: still_private(loaded, old.watchers.full_capacity)):
        return editor.done()
    return editor.page("file", form=form)


@campaign_page(policy.EDIT_RULES)
def download(request: HttpRequest, scene: Scene) -> HttpResponse:
    content = write_ruleset(adopted_ruleset(scene.campaign))
    return campaign_file(scene.campaign, "rules-GM-ONLY.json", "application/json", content)


@login_required
@form_page
def start(request: HttpRequest) -> HttpResponse:
    form = FileStartForm(request.POST, request.FILES) if request.method == "POST" else FileStartForm()
    if ruleset := _read(form):
        with refusals_on(form):
            campaign = start_campaign(form.cleaned_data["name"], account_of(request), form.private(ruleset))
            messages.success(request, _("The campaign starts with the tribes and rules from your file."))
            return redirect(campaign)
    return render_form(request, "houserules/start_page.html", form)
