"""The planning deadline, and the phases that a campaign runs by itself."""

from datetime import UTC, datetime, time, timedelta
from math import ceil
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import asdict

from insurgency.moments import next_on
from operations.events.deadlines import ClockPaused, ClockStarted, DeadlineChanged, PaceChanged
from operations.events.endings import on_offer
from operations.events.log import every, latest, standing_pause
from operations.models import Event, Phase
from operations.play.clock import release_the_clock
from operations.play.requests import request_phase
from operations.state import policy
from operations.state.game import Game, acting
from tribes.errors import Refused
from tribes.models import Campaign, Seat

MAX_DAYS = 365
# A weekly deadline that falls sooner than this after the unrest roll is skipped.
LEAST_NOTICE = timedelta(hours=6)


def start_the_clock(seat: Seat) -> None:
    with acting(seat, policy.START_CLOCK) as game:
        release_the_clock(game)


def pause(seat: Seat) -> None:
    with acting(seat, policy.PAUSE) as game:
        left = None
        if game.deadline:
            left = max(0, ceil((game.deadline - timezone.now()).total_seconds()))
            game.round.deadline = None
        game.campaign.clock_held = True
        game.record(ClockPaused(left))


def give_back_the_time(game: Game) -> None:
    """Set the deadline with which planning goes on after the pause that has just ended."""
    started = game.events().filter(kind=ClockStarted.kind).latest("sequence")
    events = game.events().filter(sequence__lt=started.sequence)
    if not (game.in_planning and (paused := standing_pause(events))):
        return
    if paused.seconds_left is None:
        if _retimed_in_the_pause(events):
            renew_deadline(game)
        return
    left, last = timedelta(seconds=paused.seconds_left), latest(events, DeadlineChanged)
    if not game.campaign.deadline_days:
        change_deadline(game, from_now(left))
    # The old deadline stays if enough time is left, or a short pause would put it off by a week.
    elif last and last.after and last.after - timezone.now() > min(LEAST_NOTICE, left / 2):
        change_deadline(game, last.after)
    else:
        renew_deadline(game)


def _retimed_in_the_pause(events: QuerySet[Event]) -> bool:
    began = events.filter(kind=ClockPaused.kind).latest("sequence").sequence
    before = latest(events.filter(sequence__lt=began), PaceChanged)
    saved = every(events.filter(sequence__gt=began), PaceChanged)
    return any(before is None or pace.timing != before.timing for pace in saved)


def set_deadline(seat: Seat, round_number: int, deadline: datetime | None) -> None:
    """Set, move or lift the deadline. A passed one can still be moved until the plans are sealed."""
    with acting(seat, policy.SET_DEADLINE, round_number) as game:
        now = timezone.now()
        if deadline and deadline <= now:
            raise Refused("time-has-passed", _("That time has passed. You can end planning now instead."))
        if deadline and deadline > now + timedelta(days=MAX_DAYS):
            raise Refused("too-far-ahead", _("A deadline can be up to %(days)s days away."), days=MAX_DAYS)
        change_deadline(game, deadline and deadline.astimezone(UTC))


def change_deadline(game: Game, deadline: datetime | None, host_slept: bool = False) -> None:
    before = game.round.deadline
    if deadline != before:
        game.round.deadline = deadline
        game.record(DeadlineChanged(before, deadline, host_slept))


def renew_deadline(game: Game) -> None:
    """Set the usual deadline. It counts from now, so a server that was down has no rounds to catch up on."""
    campaign, deadline = game.campaign, None
    if campaign.deadline_days:
        days, at = set(map(int, campaign.deadline_days)), time.fromisoformat(campaign.deadline_time)
        deadline = next_on(days, at, ZoneInfo(campaign.deadline_zone), timezone.now() + LEAST_NOTICE)
    elif campaign.planning_hours:
        deadline = from_now(timedelta(hours=campaign.planning_hours))
    change_deadline(game, deadline)


def from_now(span: timedelta) -> datetime:
    """The time is rounded up to a whole minute, since pages show no seconds."""
    return (timezone.now() + span + timedelta(minutes=1, microseconds=-1)).replace(second=0, microsecond=0)


def pace_of(campaign: Campaign) -> PaceChanged:
    return PaceChanged(*(getattr(campaign, name) for name in PaceChanged.__struct_fields__))


def set_pace(seat: Seat, pace: PaceChanged) -> None:
    with acting(seat, policy.SET_PACE) as game:
        campaign = game.campaign
        old = pace_of(campaign)
        if pace == old:
            return
        if pace.keeps_records_itself != old.keeps_records_itself:
            game.check(seat, policy.AUTOMATE_RECORDS)
        was_automatic = runs_by_itself(game)
        for name, value in asdict(pace).items():
            setattr(campaign, name, value)
        game.record(pace)
        if game.in_planning and pace.timing != old.timing and not (game.round.deadline or game.pause):
            renew_deadline(game)
        # Only a phase that has just become automatic runs now. One that was automatic before and still waits
        # was undone.
        if not was_automatic:
            move_on(game)


def runs_by_itself(game: Game) -> bool:
    """Say whether the present phase runs without anybody asking for it."""
    campaign = game.campaign
    if game.phase == Phase.INSURGENCY:
        return campaign.rolls_unrest_itself and not game.rolls_by_hand() and not _awaits_an_answer(game)
    return game.phase == Phase.RECORDS and campaign.keeps_records_itself


def _awaits_an_answer(game: Game) -> bool:
    """Say whether a public ending is on offer. A secret one stops nothing, as that would give it away."""
    endings = game.rules.endings
    return bool(endings) and any(o.ending and not o.secret for o in on_offer(game.events(), endings))


def move_on(game: Game) -> None:
    if game.is_running and not game.campaign.clock_held and runs_by_itself(game):
        request_phase(game)


def seal_if_overdue(game: Game) -> None:
    if game.in_planning and game.is_overdue:
        request_phase(game, "deadline")
