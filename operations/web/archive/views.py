from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from operations.features.safekeeping.archive import files
from operations.features.safekeeping.archive.exporting import export
from operations.features.safekeeping.archive.importing import import_and_sit
from operations.features.safekeeping.archive.keepsake import keepsake
from operations.features.safekeeping.archive.sections import Sight
from operations.reading.status import last_round_of
from operations.state import policy
from operations.state.scene import Scene
from operations.web.pages import campaign_file, campaign_page, render_scene
from tribes.access import account_of
from tribes.form_pages import form_page, refusals_on, render_form
from tribes.viewers import Viewer

from .forms import MAX_UPLOAD, TOO_LARGE, ImportForm

# A form adds at most this many bytes around its file.
ENVELOPE = 10_000


@campaign_page(policy.READ_TABLE)
def archive(request: HttpRequest, scene: Scene) -> HttpResponse:
    return render_scene(request, scene, "archive/archive.html")


@campaign_page(policy.READ_TABLE)
def download(request: HttpRequest, scene: Scene) -> HttpResponse:
    copy = export(scene.campaign.pk, Sight.GM) if policy.READ_GM_SECRETS(scene.viewer) else keepsake(scene)
    name = f"round-{last_round_of(scene)}-{copy.copy}.json"
    return campaign_file(scene.campaign, name, "application/json", files.write(copy))


# The check of the CSRF token reads the whole upload, so it has to wait for the check of the size.
@csrf_exempt
@login_required
@form_page
def import_campaign(request: HttpRequest) -> HttpResponse:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    if length.isdecimal() and int(length) > MAX_UPLOAD + ENVELOPE:
        return render(
            request, "archive/import.html", {"form": ImportForm(), "refusal": TOO_LARGE}, status=413
        )
    return _import_campaign(request)


@csrf_protect
def _import_campaign(request: HttpRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusals_on(form, "archive"):
            seat = import_and_sit(files.read(form.cleaned_data["archive"]), account_of(request))
            messages.success(
                request, _("The campaign is imported. Send everyone a link to claim their seat.")
            )
            return redirect(Viewer.seated(seat).url("table"))
    return render_form(request, "archive/import.html", form)
