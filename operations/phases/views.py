from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tribes.access import campaign_view, sides
from tribes.viewers import Viewer

from ..models import Phase
from .requests import ask_for_phase


@campaign_view(sides)
@require_POST
def run_phase(request: HttpRequest, viewer: Viewer, phase: str, step: int) -> HttpResponse:
    """Anyone who plays rolls unrest. The other phases are for who runs the table to ask for."""
    if phase not in (Phase.INSURGENCY, Phase.PLANNING, Phase.EXECUTION, Phase.RECORDS):
        raise Http404
    if phase != Phase.INSURGENCY and not viewer.manages:
        raise PermissionDenied(_("This is for the GM to do."))
    ask_for_phase(viewer.own_seat, Phase(phase), step)
    if phase == Phase.RECORDS:
        # After a second click the next round has opened already.
        return redirect(viewer.url("round", viewer.campaign.round_number - (step != viewer.campaign.step)))
    return redirect(viewer.url("execution" if phase != Phase.INSURGENCY and viewer.is_gm else "board"))
