"""Asking for a phase, and running it once however often the task arrives."""

import logging
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from insurgency.celery import app, nudge
from insurgency.rules import Refusal
from operations.events.happening import Happening
from operations.events.phases import PlansSealed, SealReason
from operations.models import Phase, PhaseRequest
from operations.state import policy
from operations.state.game import Game, acting, play
from tribes.errors import Refused
from tribes.models import Campaign, Role, Seat
from tribes.viewers import Audience

from .clock import release_the_clock
from .executing import run_execution
from .opening import run_insurgency
from .recording import run_records
from .sealing import seal_plans
from .seeds import TypedFaces, require_the_chosen_dice

logger = logging.getLogger(__name__)

TASKS = {
    Phase.INSURGENCY: "operations.insurgency",
    Phase.PLANNING: "operations.planning",
    Phase.EXECUTION: "operations.execution",
    Phase.RECORDS: "operations.record_keeping",
}
AUTOPILOT_TASK = "operations.autopilot"
# A request older than this has lost its task, or has no worker to run it.
OVERDUE = timedelta(seconds=3)


def ask_for_phase(seat: Seat, phase: Phase, step: int, faces: TypedFaces | None = None) -> None:
    """`step` is the campaign's step when the button was shown. A second press changes nothing."""
    try:
        with acting(seat, policy.RUN_PHASE[phase]) as game:
            if step != game.campaign.step:
                raise policy.moved_on()
            require_the_chosen_dice(game, faces)
            if faces is not None and game.is_working:
                words = _("These dice were rolled a moment ago, so yours do not count.")
                raise Refused("already-rolled", words)
            if seat.manages:
                release_the_clock(game)
            request_phase(game, "time" if phase == Phase.PLANNING else None, faces)
    except Refused as refusal:
        first = PhaseRequest.objects.filter(campaign=seat.campaign_id, step=step, phase=phase).first()
        if first is None:
            raise
        if faces is None:
            is_second_press = refusal.code == "moved-on"
        else:
            is_second_press = first.faces == {label: list(each) for label, each in faces.items()}
        if not is_second_press:
            raise


def react(game: Game, happening: Happening) -> None:
    """The app's dice need nobody's input, so they are rolled in the transaction of the seal."""
    if isinstance(happening, PlansSealed) and not game.rolls_by_hand(Phase.EXECUTION):
        run_execution(game)


def request_phase(game: Game, reason: SealReason | None = None, faces: TypedFaces | None = None) -> None:
    """Have a worker run the present phase. Ending the planning phase takes a reason."""
    wish = {"reason": reason or "", "actor": game.actor if reason in (None, "time") else ""}
    if not game.is_working:
        request = PhaseRequest.objects.create(
            campaign=game.campaign, step=game.campaign.step, phase=game.phase, faces=faces, **wish
        )
        game.may_be_working = True
        game.touch(Audience.ALL)
        nudge(app.tasks[TASKS[game.phase]], request.pk)
    elif reason == "time":
        # Calling time holds even if a mark of readiness is taken back meanwhile.
        game.campaign.phase_requests.filter(step=game.campaign.step).update(**wish)


def _waiting() -> QuerySet[PhaseRequest]:
    return PhaseRequest.objects.filter(done_at=None, campaign__clock_held=False)


def run_request(request_id: int) -> None:
    waiting = PhaseRequest.objects.filter(pk=request_id, done_at=None)
    if (request := waiting.first()) is None:
        return
    with play(request.campaign_id) as game:
        campaign = game.campaign
        if campaign.clock_held or (request.phase == Phase.PLANNING and campaign.plans_due):
            return
        # The request is claimed under the lock, since a duplicate of this task may have got there first.
        if not waiting.update(done_at=timezone.now()):
            return
        if request.phase == Phase.PLANNING and request.reason != "time":
            request.refresh_from_db()  # Time may have been called meanwhile.
        game.actor = request.actor
        if request.step != campaign.step or campaign.deleted_at or not _run(game, request):
            request.delete()
            game.touch(Audience.ALL)


def _run(game: Game, request: PhaseRequest) -> bool:
    """Run the phase, or return False if the request no longer holds."""
    try:
        if request.phase == Phase.INSURGENCY:
            run_insurgency(game, request.faces)
        elif request.phase == Phase.PLANNING:
            reason = _reason_to_seal(game, request)
            if reason is None:
                return False
            seal_plans(game, reason)
        elif request.phase == Phase.EXECUTION:
            run_execution(game, request.faces)
        else:
            run_records(game)
    except Refusal as refusal:
        # A correction has made the typed dice wrong. Nothing is recorded yet, so the form asks again.
        logger.warning("Campaign %s: %s was withdrawn (%s).", game.campaign.pk, request, refusal.code)
        return False
    return True


def _reason_to_seal(game: Game, request: PhaseRequest) -> SealReason | None:
    if request.reason == "time":
        return "time"
    awaited = game.awaited_sides
    # On one laptop the players need no seats: the GM speaks for them.
    if not awaited or (awaited == {Role.PLAYER: []} and game.is_shown):
        return "ready"
    return "deadline" if game.is_overdue else None


def run_waiting(campaign_id: int) -> None:
    """Run here and now whatever a campaign has asked for, as the demo does."""
    unplanned = Campaign.objects.filter(pk=campaign_id).exclude(plans_due=[])
    while True:
        if unplanned.exists():
            app.tasks[AUTOPILOT_TASK](campaign_id)
        if not (request := _waiting().filter(campaign=campaign_id).first()):
            return
        run_request(request.pk)


def nudge_waiting(game: Game) -> None:
    """Queue again any request whose task came while the clock was held or the autopilot was thinking."""
    _nudge(game.campaign.phase_requests.filter(done_at=None))


def nudge_overdue() -> None:
    """Queue overdue requests again. One from the future counts too, as the clock may have been set back."""
    now = timezone.now()
    _nudge(_waiting().exclude(asked_at__range=(now - OVERDUE, now)))


def _nudge(requests: QuerySet[PhaseRequest]) -> None:
    for request_id, phase in requests.values_list("pk", "phase"):
        nudge(app.tasks[TASKS[Phase(phase)]], request_id)
