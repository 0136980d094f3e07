"""The planning deadline, and the phases that a campaign runs by itself."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from operations.events.deadlines import DeadlineChanged, PaceChanged
from operations.models import Phase
from operations.play.clock import release_the_clock
from operations.play.requests import request_phase
from operations.state import policy
from operations.state.game import Game, acting
from tribes.errors import AlreadyDone, Refused
from tribes.models import Seat

MAX_DAYS = 365


def start_the_clock(seat: Seat) -> None:
    with suppress(AlreadyDone), acting(seat, policy.START_CLOCK) as game:
        release_the_clock(game)


def set_deadline(seat: Seat, round_number: int, deadline: datetime | None) -> None:
    """Set, move or lift it. One that has passed can still be moved until the plans are sealed."""
    with acting(seat, policy.SET_DEADLINE, round_number) as game:
        now = timezone.now()
        if deadline and deadline <= now:
            raise Refused("time-has-passed", _("That time has passed. To end planning now, call time."))
        if deadline and deadline > now + timedelta(days=MAX_DAYS):
            raise Refused("too-far-ahead", _("A deadline can be up to %(days)s days away."), days=MAX_DAYS)
        _change_deadline(game, deadline and deadline.astimezone(UTC))


def _change_deadline(game: Game, deadline: datetime | None) -> None:
    before = game.round.deadline
    if deadline != before:
        game.round.deadline = deadline
        game.round.save(update_fields=["deadline"])
        game.record(DeadlineChanged(before, deadline))


def renew_deadline(game: Game) -> None:
    """Counted from now, never from the last deadline, so a server that was down has no rounds to catch up."""
    deadline = None
    if hours := game.campaign.planning_hours:
        # Up to a whole minute, since pages show no seconds.
        end = timezone.now() + timedelta(hours=hours, minutes=1, microseconds=-1)
        deadline = end.replace(second=0, microsecond=0)
    _change_deadline(game, deadline)


def set_pace(seat: Seat, pace: PaceChanged) -> None:
    with acting(seat, policy.SET_PACE) as game:
        campaign = game.campaign
        old = PaceChanged(
            campaign.planning_hours, campaign.rolls_unrest_itself, campaign.keeps_records_itself
        )
        if pace == old:
            return
        was_automatic = runs_by_itself(game)
        campaign.planning_hours = pace.planning_hours
        campaign.rolls_unrest_itself = pace.rolls_unrest_itself
        campaign.keeps_records_itself = pace.keeps_records_itself
        game.record(pace)
        if game.in_planning and not game.round.deadline and pace.planning_hours != old.planning_hours:
            renew_deadline(game)
        # If it was on already, the round stands here because of an undo.
        if not was_automatic:
            move_on(game)


def runs_by_itself(game: Game) -> bool:
    """Whether the present phase needs nobody to ask for it."""
    campaign = game.campaign
    if game.phase == Phase.INSURGENCY:
        return campaign.rolls_unrest_itself and not game.rolls_by_hand()
    return game.phase == Phase.RECORDS and campaign.keeps_records_itself


def move_on(game: Game) -> None:
    if game.is_running and not game.campaign.clock_held and runs_by_itself(game):
        request_phase(game)


def seal_if_overdue(game: Game) -> None:
    if game.in_planning and game.is_overdue:
        request_phase(game, "deadline")
