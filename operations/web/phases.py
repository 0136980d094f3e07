from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from operations.models import Phase
from operations.play.requests import ask_for_phase
from operations.state import policy
from tribes.access import campaign_view
from tribes.viewers import Viewer, sides


@campaign_view(sides)
@require_POST
def run_phase(request: HttpRequest, viewer: Viewer, phase: str, step: int) -> HttpResponse:
    if phase not in policy.RUN_PHASE:
        raise Http404
    if not policy.RUN_PHASE[Phase(phase)](viewer):
        raise PermissionDenied(_("This is for the GM to do."))
    ask_for_phase(viewer.own_seat, Phase(phase), step)
    if phase == Phase.RECORDS:
        # After a second click the next round has opened already.
        return redirect(viewer.url("round", viewer.campaign.round_number - (step != viewer.campaign.step)))
    return redirect(viewer.url("execution" if phase != Phase.INSURGENCY and viewer.is_gm else "board"))
