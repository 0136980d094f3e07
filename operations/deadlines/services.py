"""The planning deadline, and the phases that a campaign runs by itself."""

from datetime import UTC, datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from tribes.errors import Refused
from tribes.models import Seat

from ..game import Game, play
from ..models import Phase
from ..phases.requests import request_phase, rolled_by_hand
from .happenings import DeadlineChanged, PaceChanged
from .holding import release_the_clock

MAX_DAYS = 365


def is_running(game: Game) -> bool:
    return not (game.standing.ended or game.campaign.deleted_at)


def is_planning(game: Game) -> bool:
    return is_running(game) and game.phase == Phase.PLANNING


def is_overdue(game: Game) -> bool:
    return game.round.deadline is not None and game.round.deadline <= timezone.now()


def start_the_clock(seat: Seat) -> None:
    with play(seat.campaign_id, seat) as game:
        game.require_running()
        release_the_clock(game)


def set_deadline(seat: Seat, round_number: int, deadline: datetime | None) -> None:
    """Set, move or lift it. One that has passed can still be moved until the plans are sealed."""
    with play(seat.campaign_id, seat) as game:
        game.require_running()
        if round_number != game.round.number or game.phase != Phase.PLANNING:
            raise Refused(
                _("Round %(number)s is not in its planning phase, so it has no deadline.")
                % {"number": round_number}
            )
        now = timezone.now()
        if deadline and deadline <= now:
            raise Refused(_("That time has passed. To end planning now, call time."))
        if deadline and deadline > now + timedelta(days=MAX_DAYS):
            raise Refused(_("A deadline can be up to %(days)s days away.") % {"days": MAX_DAYS})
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
    with play(seat.campaign_id, seat) as game:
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
        if is_planning(game) and not game.round.deadline and pace.planning_hours != old.planning_hours:
            renew_deadline(game)
        # If it was on already, the round stands here because of an undo.
        if not was_automatic:
            move_on(game)


def runs_by_itself(game: Game) -> bool:
    """Whether the present phase needs nobody to ask for it."""
    campaign = game.campaign
    if game.phase == Phase.INSURGENCY:
        return campaign.rolls_unrest_itself and not rolled_by_hand(campaign.real_dice, game.phase)
    return game.phase == Phase.RECORDS and campaign.keeps_records_itself


def move_on(game: Game) -> None:
    if is_running(game) and not game.campaign.clock_held and runs_by_itself(game):
        request_phase(game)


def seal_if_overdue(game: Game) -> None:
    if is_planning(game) and is_overdue(game):
        request_phase(game, "deadline")
