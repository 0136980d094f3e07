from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from operations.features.safekeeping.archive import files
from operations.features.safekeeping.archive.document import Sight
from operations.features.safekeeping.archive.exporting import export
from operations.features.safekeeping.archive.importing import import_and_sit
from operations.features.safekeeping.archive.keepsake import keepsake, sight_of
from operations.reading.status import last_round_of
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_file, campaign_page, render_scene
from tribes.access import account_of
from tribes.form_pages import form_page, refusals_on, render_form
from tribes.viewers import Viewer

from .forms import ImportForm


@campaign_page(policy.READ_TABLE)
def archive(request: HttpRequest, scene: Scene) -> HttpResponse:
    return render_scene(request, scene, "archive/archive.html")


@campaign_page(policy.READ_TABLE)
def download(request: HttpRequest, scene: Scene) -> HttpResponse:
    if policy.READ_GM_SECRETS(scene.viewer):
        sight, text = Sight.GM, files.write(export(scene.campaign.pk, Sight.GM))
    else:
        sight, text = sight_of(scene), files.write(keepsake(scene))
    name = f"round-{last_round_of(scene)}-{sight}.json"
    return campaign_file(scene.campaign, name, "application/json", text)


@login_required
@form_page
def import_campaign(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusals_on(form, "archive"):
            seat = import_and_sit(files.read(form.cleaned_data["archive"]), account_of(request))
            messages.success(
                request, _("The campaign is imported. Send everyone a link to claim their seat.")
            )
            return redirect(Viewer.seated(seat).url("table"))
    return render_form(request, "archive/import.html", form)
