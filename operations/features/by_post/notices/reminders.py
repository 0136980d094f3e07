"""The sweep reminds those who are slow to plan, and tells the GM when only their plan is missing."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from operations.features.by_post.deadlines.sweep import play_each, rounds_in_planning
from operations.models import Notice, Reminder
from operations.state.game import Game
from tribes.models import Autopilot, Role, Seat

from .outbox import awaited, everyone, tell

MOST_WARNING = timedelta(hours=24)
WITHOUT_DEADLINE = timedelta(days=3)


def _due_at(game: Game) -> datetime:
    now, deadline = timezone.now(), game.round.deadline
    return deadline - min(MOST_WARNING, (deadline - now) / 4) if deadline else now + WITHOUT_DEADLINE


def plan_reminder(game: Game) -> None:
    Reminder.objects.update_or_create(round=game.round, defaults={"due_at": _due_at(game), "gm_told": False})


def move_reminder(game: Game) -> None:
    Reminder.objects.filter(round=game.round, due_at__isnull=False).update(due_at=_due_at(game))


def remind(game: Game) -> None:
    due = Reminder.objects.filter(round=game.round, due_at__lte=timezone.now())
    if game.in_planning and not game.is_overdue and due.update(due_at=None):
        tell(game, Notice.Kind.REMINDER, awaited(game))


def call_the_gm(game: Game) -> None:
    if (
        game.in_planning
        and list(game.awaited_sides) == [Role.GM]
        and Reminder.objects.filter(round=game.round, gm_told=False).update(gm_told=True)
    ):
        tell(game, Notice.Kind.AWAITED, [seat for seat in everyone(game) if seat.role == Role.GM])


def sweep_reminders() -> None:
    planning = rounds_in_planning()
    # An imported campaign comes into its planning phase with no event.
    play_each(planning.filter(reminder__isnull=True), plan_reminder)
    play_each(planning.filter(reminder__due_at__lte=timezone.now()), remind)
    seats = Seat.objects.filter(campaign=OuterRef("campaign"), left_at=None)
    players = seats.filter(role=Role.PLAYER)
    only_the_gm = planning.filter(
        Exists(seats.filter(role=Role.GM, ready=False)),
        (Exists(players) & ~Exists(players.filter(ready=False).exclude(away_until__gt=timezone.now())))
        | ~Q(campaign__resistance_autopilot=Autopilot.OFF),
        campaign__watchers_autopilot=Autopilot.OFF,
        reminder__gm_told=False,
    )
    play_each(only_the_gm, call_the_gm)
