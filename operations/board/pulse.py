"""The poll that keeps pages live. Almost every one finds no change, so that answer is made cheap."""

from django.contrib.auth import SESSION_KEY
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from tribes.access import PUBLIC, anyone, campaign_view
from tribes.models import Role
from tribes.viewers import SPECTATING, Viewer, revision_for

from ..scene import Scene, render_scene
from .status import status_of

# Plain SQL, since building this query with the ORM costs more than the rest of the poll.
_REVISIONS = """
    SELECT seat.role, campaign.public_revision, campaign.players_revision, campaign.gm_revision
    FROM tribes_seat seat JOIN tribes_campaign campaign ON campaign.id = seat.campaign_id
    WHERE seat.campaign_id = %s AND seat.account_id = %s
        AND seat.left_at IS NULL AND campaign.deleted_at IS NULL
"""


@require_safe
def pulse(request: HttpRequest, ref: str) -> HttpResponseBase:
    revision = _member_revision(request, ref)
    if revision and request.GET.get("seen") == revision:
        return HttpResponse(status=204)
    return _checked_pulse(request, ref)


def _member_revision(request: HttpRequest, ref: str) -> str:
    """Blank unless the session's account has a seat here."""
    if ref.startswith(PUBLIC) or not (account := request.session.get(SESSION_KEY)):
        return ""
    with connection.cursor() as cursor:
        cursor.execute(_REVISIONS, [int(ref.removesuffix(SPECTATING)), int(account)])
        row = cursor.fetchone()
    return str(revision_for(Role.SPECTATOR if ref.endswith(SPECTATING) else row[0], *row[1:])) if row else ""


@campaign_view(anyone)
def _checked_pulse(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    if request.GET.get("seen") == str(viewer.revision):
        return HttpResponse(status=204)
    scene = Scene(viewer)
    return render_scene(request, scene, "board/pulse.html", round_status=status_of(scene), changed=True)
